package io.hivetopn.sandbox;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.HiveMetaException;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetastoreDefaultTransformer;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;

/**
 * Refuses a transactional table that Hive would read as empty: it takes a file for a temporary one
 * if any folder on its path starts with a dot or an underscore. Other tables work there.
 *
 * <p>Not a listener, which hears of a {@code CREATE TABLE AS} only after its files are written.
 */
public final class HiddenFolderGuard extends MetastoreDefaultTransformer {
  /** The setting that takes the name of this class. */
  public static final String SETTING = "metastore.metadata.transformer.class";

  private static final Pattern HIDDEN = Pattern.compile("/([._][^/]*)");

  private final IHMSHandler metastore;

  public HiddenFolderGuard(IHMSHandler metastore) throws HiveMetaException {
    super(metastore);
    this.metastore = metastore;
  }

  /** Why no transactional table can be at or under this path, if so. */
  public static Optional<String> objection(String path) {
    Matcher folder = HIDDEN.matcher(path);
    return folder.find()
        ? Optional.of(
            "Hive would read a transactional table under "
                + folder.group(1)
                + " as empty, because that name starts with a dot or an underscore. Keep the"
                + " tables on a path with no such name.")
        : Optional.empty();
  }

  @Override
  public Table transformCreateTable(Table asked, List<String> capabilities, String client)
      throws MetaException {
    Table table = super.transformCreateTable(asked, capabilities, client);
    if (TxnUtils.isTransactionalTable(table)) {
      String location = table.getSd().getLocation();
      check(StringUtils.isEmpty(location) ? defaultLocation(table) : location);
    }
    return table;
  }

  @Override
  public Table transformAlterTable(Table old, Table asked, List<String> capabilities, String client)
      throws MetaException {
    Table table = super.transformAlterTable(old, asked, capabilities, client);
    if (TxnUtils.isTransactionalTable(table)) {
      // A table that is renamed gets a folder of its new name.
      check(table.getSd().getLocation() + "/" + table.getTableName());
    }
    return table;
  }

  private String defaultLocation(Table table) throws MetaException {
    try {
      Database database = metastore.get_database_core(table.getCatName(), table.getDbName());
      return metastore.getWh().getDefaultTablePath(database, table).toString();
    } catch (NoSuchObjectException e) {
      throw new MetaException(e.getMessage());
    }
  }

  private static void check(String location) throws MetaException {
    Optional<String> objection = objection(location);
    if (objection.isPresent()) {
      throw new MetaException(objection.get());
    }
  }
}
