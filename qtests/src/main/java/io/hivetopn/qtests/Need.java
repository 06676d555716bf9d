package io.hivetopn.qtests;

import io.hivetopn.client.Session;

/** What a statement needs of the Hive that runs it. Elsewhere it is skipped. */
enum Need {
  HIVE_4("SELECT version()", "[[4."),
  TEZ("SET hive.execution.engine", "[[hive.execution.engine=tez"),
  CONTAINERS("SET hive.execution.mode", "[[hive.execution.mode=container");

  private final String question;
  private final String startOfAnswer;

  Need(String question, String startOfAnswer) {
    this.question = question;
    this.startOfAnswer = startOfAnswer;
  }

  boolean isMetBy(Session session) {
    return session.run(question).rows().toString().startsWith(startOfAnswer);
  }
}
