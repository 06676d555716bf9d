package io.hivetopn.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Cuts a script into statements. Hive's own splitter does not know block comments, so an apostrophe
 * in one would open a string that swallows the statements after it.
 */
final class Script {
  static final String QUOTED = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`";

  private static final Pattern STRING = Pattern.compile(QUOTED, Pattern.DOTALL);
  private static final Pattern LINE_COMMENT = Pattern.compile("(?md)^[ \\t]*(?:#|--).*|--.*");
  private static final Pattern BLOCK_COMMENT = Pattern.compile("(?s)/\\*.*?\\*/");
  private static final Pattern ESCAPE = Pattern.compile("\\\\[;'\"\\\\]");

  /** Takes the rest as plain text, in which a slash and a star are more likely part of a path. */
  private static final Pattern HIVES_COMMAND = Pattern.compile("(?i)(SET|ADD|DFS)\\s");

  /** Beeline's own commands end with their line, and need no semicolon. */
  private static final Pattern CLIENTS_COMMAND =
      Pattern.compile("(?id)(![ \\t]*\\w*|(?:source|quit|exit)\\b).*");

  private static final Pattern ENDS_THE_SCRIPT = Pattern.compile("(?i)!q|!?(quit|exit)");
  private static final Pattern ONLY_SHOWS =
      Pattern.compile("(?i)!(set|outputformat|verbose|brief|record|echo)");

  /** What a web page or a word processor leaves behind, and looks like a space or a quote. */
  private static final Pattern LOOKALIKE =
      Pattern.compile("[\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}\\x00\\uFF1B&&[^ ]]");

  private final String text;
  private final Matcher matcher;
  private final List<String> statements = new ArrayList<>();
  private final StringBuilder statement = new StringBuilder();
  private int offset;

  private Script(String text) {
    this.text = text;
    matcher = STRING.matcher(text).useAnchoringBounds(false);
  }

  static List<String> statements(String text) {
    Script script = new Script(text);
    while (script.offset < text.length()) {
      script.readToken();
    }
    script.endStatement();
    return script.statements;
  }

  private void readToken() {
    char next = text.charAt(offset);
    boolean isFirst = statement.length() == 0;
    if (sees(LINE_COMMENT)) {
      offset = matcher.end();
    } else if (next == '\uFEFF' || (isFirst && next != 0 && next <= ' ')) {
      // Each of several files that were joined may have brought its byte order mark.
      offset++;
    } else if (next == ';') {
      endStatement();
      offset++;
    } else if (isFirst && sees(CLIENTS_COMMAND)) {
      readClientsCommand(matcher.group(1), matcher.end());
    } else if (text.startsWith("/*", offset) && !isInsideAPath()) {
      readBlockComment();
    } else if (sees(STRING) || sees(ESCAPE)) {
      statement.append(matcher.group().equals("\\;") ? ";" : matcher.group());
      offset = matcher.end();
    } else if ("'\"`".indexOf(next) >= 0) {
      throw refusal("the quote " + next + " is never closed. Close it, or look for a stray one.");
    } else if (sees(LOOKALIKE) && !isInsideAValue()) {
      throw refusal(
          String.format(
              "Hive does not read the character U+%04X, %s. Type a plain one, or delete it.",
              text.codePointAt(offset),
              Character.getName(text.codePointAt(offset)).toLowerCase(Locale.ROOT)));
    } else {
      statement.append(next);
      offset++;
    }
  }

  private void readClientsCommand(String name, int endOfLine) {
    if (ENDS_THE_SCRIPT.matcher(name).matches()) {
      offset = text.length();
    } else if (ONLY_SHOWS.matcher(name).matches()) {
      offset = endOfLine;
    } else if (StringUtils.equalsAnyIgnoreCase(name, "source", "!run")) {
      throw refusal(name + " is a command of Beeline's. Put the file's statements in its place.");
    } else {
      // Without its arguments: those of !connect hold a password.
      throw refusal(name + " is a command of Beeline's. Remove the line, or start it with --.");
    }
  }

  private void readBlockComment() {
    if (!sees(BLOCK_COMMENT)) {
      throw refusal("the comment /* is never closed. End it with */.");
    }
    if (statement.length() > 0) {
      boolean isHint = text.startsWith("/*+", offset);
      statement.append(isHint ? matcher.group() : " ");
    }
    offset = matcher.end();
  }

  private boolean isInsideAPath() {
    return HIVES_COMMAND.matcher(statement).lookingAt()
        && !Character.isWhitespace(text.charAt(offset - 1));
  }

  /** As in {@code SET title=«Ann»}. A space that only looks like one would spoil a number. */
  private boolean isInsideAValue() {
    return HIVES_COMMAND.matcher(statement).lookingAt()
        && statement.indexOf("=") >= 0
        && !Character.isSpaceChar(text.charAt(offset));
  }

  private void endStatement() {
    if (statement.length() > 0) {
      statements.add(statement.toString().trim());
    }
    statement.setLength(0);
  }

  private boolean sees(Pattern token) {
    return matcher.usePattern(token).region(offset, text.length()).lookingAt();
  }

  private IllegalArgumentException refusal(String reason) {
    int line = 1 + StringUtils.countMatches(text.substring(0, offset), '\n');
    return new IllegalArgumentException("Line " + line + " of the script: " + reason);
  }
}
