/** Tests on Tez in real YARN containers, each a JVM that has the jar only if Hive ships it. */
package io.hivetopn.yarn;
