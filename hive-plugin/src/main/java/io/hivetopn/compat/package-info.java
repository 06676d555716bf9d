/** What differs between builds of Hive, Tez and Java. */
package io.hivetopn.compat;
