package io.hivetopn.compare;

import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Puts each view's query in the place of its name, so that the ties inside it can be broken. */
final class Views {
  private final UnaryOperator<String> definitions;

  /** Takes what gives the {@code CREATE} statement for the name of a table or a view. */
  Views(UnaryOperator<String> definitions) {
    this.definitions = definitions;
  }

  String inline(String sql) {
    Syntax query = Syntax.of(sql);
    Set<String> withNames =
        query.all(HiveParser.TOK_CTE).stream()
            .flatMap(with -> Syntax.children(with).stream())
            .map(named -> lowerCase(named.getChild(1)))
            .collect(toSet());
    Edits edits = new Edits(query);
    for (Tree reference : query.all(HiveParser.TOK_TABREF)) {
      Tree name = reference.getChild(0);
      if (name.getChildCount() == 1 && withNames.contains(lowerCase(name.getChild(0)))) {
        continue;
      }
      String definition = definitions.apply(query.text(name));
      // That of a table is not always valid SQL.
      if (StringUtils.startsWith(definition, "CREATE VIEW")) {
        Tree alias =
            Syntax.child(reference, HiveParser.Identifier)
                .orElse(name.getChild(name.getChildCount() - 1));
        edits.replace(reference, "(" + inline(queryOf(definition)) + "\n) " + query.text(alias));
      }
    }
    return edits.result();
  }

  private static String queryOf(String definition) {
    Syntax view = Syntax.of(definition);
    return definition.substring(
        view.start(Syntax.children(view.root(), HiveParser.TOK_QUERY).get(0)));
  }

  private static String lowerCase(Tree identifier) {
    return identifier.getText().toLowerCase(Locale.ROOT);
  }
}
