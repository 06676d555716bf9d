package org.apache.hive.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;
import org.apache.http.HttpRequest;
import org.apache.http.client.CookieStore;
import org.apache.http.protocol.HttpContext;

/**
 * Sends a login over HTTP as UTF-8, which the server expects. The driver's class of this name sends
 * a question mark for each character beyond ASCII, and no setting changes that.
 */
public final class HttpBasicAuthInterceptor extends HttpRequestInterceptorBase {
  private final String login;

  public HttpBasicAuthInterceptor(
      String user,
      String password,
      CookieStore cookies,
      String cookieName,
      boolean isSsl,
      Map<String, String> headers,
      Map<String, String> ownCookies) {
    super(cookies, cookieName, isSsl, headers, ownCookies);
    login = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  @Override
  protected void addHttpAuthHeader(HttpRequest request, HttpContext context) {
    request.addHeader("Authorization", "Basic " + login);
  }
}
