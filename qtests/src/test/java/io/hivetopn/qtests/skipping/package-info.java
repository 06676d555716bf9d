/** What a scan leaves unread. Each test checks both the rows and that something was skipped. */
package io.hivetopn.qtests.skipping;
