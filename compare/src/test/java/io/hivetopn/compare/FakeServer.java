package io.hivetopn.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.Security;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.AuthorizeCallback;
import org.apache.hive.service.auth.PlainSaslServer;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.hive.service.rpc.thrift.TStringColumn;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TSimpleServer;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TSaslServerTransport;
import org.apache.thrift.transport.TServerSocket;
import org.jspecify.annotations.Nullable;

/**
 * Speaks HiveServer2's protocol over both transports, for one connection. It has the hook, says of
 * any query that the jar prunes it, and answers each checksum alike.
 */
final class FakeServer implements AutoCloseable {
  private static final TStatus OK = new TStatus(TStatusCode.SUCCESS_STATUS);
  private static final THandleIdentifier ID =
      new THandleIdentifier(ByteBuffer.allocate(16), ByteBuffer.allocate(16));

  /** Each statement, and {@code CANCEL} and {@code CLOSE} for those requests. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  final CountDownLatch checksumStarted = new CountDownLatch(1);
  volatile String login = "";
  volatile Map<String, String> sessionSettings;

  volatile String rowsOfAnswer = "3";
  volatile boolean runsUntilCancelled;
  volatile String refusedPrefix = "none";
  volatile String hooks = "io.hivetopn.TopNHook";

  /** The log of a statement, or null to fail the request for it. */
  volatile Function<String, List<String>> log = sql -> emptyList();

  private final TProcessor processor =
      new TCLIService.Processor<>(
          (TCLIService.Iface)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {TCLIService.Iface.class},
                  (self, method, arguments) -> respond(method.getName(), arguments[0])));
  private final HttpServer http;
  private @Nullable TServer binary;
  private String sql = "";
  private boolean isFetched;

  FakeServer() throws IOException {
    // Otherwise each answer waits 40 ms for the acknowledgement of its header.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::serve);
    http.start();
  }

  String url() {
    return "jdbc:hive2://127.0.0.1:" + http.getAddress().getPort() + "/;transportMode=http";
  }

  String binaryUrl() throws TException {
    Security.addProvider(new PlainSaslServer.SaslPlainProvider());
    CallbackHandler letIn = asked -> ((AuthorizeCallback) asked[2]).setAuthorized(true);
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    binary =
        new TSimpleServer(
            new TServer.Args(socket)
                .processor(processor)
                .transportFactory(
                    new TSaslServerTransport.Factory(
                        "PLAIN", "NONE", null, new HashMap<>(), letIn)));
    new Thread(binary::serve).start();
    return "jdbc:hive2://127.0.0.1:" + socket.getServerSocket().getLocalPort();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String header = exchange.getRequestHeaders().getFirst("Authorization");
    login = new String(Base64.getDecoder().decode(header.substring("Basic ".length())), UTF_8);
    exchange.sendResponseHeaders(200, 0);
    try {
      TProtocol protocol =
          new TBinaryProtocol(
              new TIOStreamTransport(exchange.getRequestBody(), exchange.getResponseBody()));
      processor.process(protocol, protocol);
    } catch (TException e) {
      throw new IOException(e);
    } finally {
      exchange.close();
    }
  }

  private Object respond(String call, Object request) {
    switch (call) {
      case "OpenSession":
        sessionSettings = ((TOpenSessionReq) request).getConfiguration();
        TOpenSessionResp opened =
            new TOpenSessionResp(OK, TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10);
        opened.setSessionHandle(new TSessionHandle(ID));
        opened.setConfiguration(new HashMap<>());
        return opened;
      case "ExecuteStatement":
        return execute(((TExecuteStatementReq) request).getStatement());
      case "GetOperationStatus":
        return status();
      case "GetResultSetMetadata":
        return columns();
      case "FetchResults":
        return fetch(((TFetchResultsReq) request).getFetchType() == 1);
      case "CancelOperation":
        requests.add("CANCEL");
        return new TCancelOperationResp(OK);
      case "CloseOperation":
        return new TCloseOperationResp(OK);
      case "CloseSession":
        requests.add("CLOSE");
        return new TCloseSessionResp(OK);
      default:
        throw new UnsupportedOperationException(call);
    }
  }

  private TExecuteStatementResp execute(String statement) {
    requests.add(statement);
    sql = statement;
    isFetched = false;
    if (statement.startsWith(refusedPrefix)) {
      return new TExecuteStatementResp(error("Cannot modify it at runtime."));
    }
    TExecuteStatementResp response = new TExecuteStatementResp(OK);
    response.setOperationHandle(new TOperationHandle(ID, TOperationType.EXECUTE_STATEMENT, true));
    return response;
  }

  private TGetOperationStatusResp status() {
    TGetOperationStatusResp response = new TGetOperationStatusResp(OK);
    response.setOperationState(TOperationState.FINISHED_STATE);
    if (runsUntilCancelled && sql.contains("murmur_hash")) {
      checksumStarted.countDown();
      response.setOperationState(
          requests.contains("CANCEL")
              ? TOperationState.CANCELED_STATE
              : TOperationState.RUNNING_STATE);
    }
    return response;
  }

  private static TGetResultSetMetadataResp columns() {
    TTypeEntry text = TTypeEntry.primitiveEntry(new TPrimitiveTypeEntry(TTypeId.STRING_TYPE));
    TColumnDesc column = new TColumnDesc("a", new TTypeDesc(singletonList(text)), 1);
    TGetResultSetMetadataResp response = new TGetResultSetMetadataResp(OK);
    response.setSchema(new TTableSchema(singletonList(column)));
    return response;
  }

  private TFetchResultsResp fetch(boolean isLog) {
    List<String> lines = isLog ? log.apply(sql) : isFetched ? emptyList() : rows();
    isFetched |= !isLog;
    if (lines == null) {
      return new TFetchResultsResp(error("Couldn't find log associated with operation handle"));
    }
    TRowSet rows = new TRowSet(0, emptyList());
    rows.addToColumns(TColumn.stringVal(new TStringColumn(lines, ByteBuffer.allocate(8))));
    TFetchResultsResp response = new TFetchResultsResp(OK);
    response.setResults(rows);
    return response;
  }

  private List<String> rows() {
    if (sql.equals("SET hive.semantic.analyzer.hook")) {
      return asList("hive.semantic.analyzer.hook=" + hooks);
    } else if (sql.startsWith("SET")) {
      return emptyList();
    } else if (sql.startsWith("EXPLAIN")) {
      return asList("{\"hive-topn:\":\"keeps 3 rows\",\"hive-topn effects:\":\"PRUNES\"}");
    } else if (sql.contains("murmur_hash")) {
      return asList(rowsOfAnswer);
    }
    requests.add("FETCH");
    return emptyList();
  }

  private static TStatus error(String message) {
    TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
    status.setErrorMessage(message);
    return status;
  }

  @Override
  public void close() {
    http.stop(0);
    if (binary != null) {
      binary.stop();
    }
  }
}
