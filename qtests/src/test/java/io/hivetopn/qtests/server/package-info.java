/** Tests on a real HiveServer2, which runs in a process of its own and listens on loopback. */
package io.hivetopn.qtests.server;
