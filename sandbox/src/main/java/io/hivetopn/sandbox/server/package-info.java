/** The HiveServer2 of the Docker image: the embedded Hive behind a port. */
package io.hivetopn.sandbox.server;
