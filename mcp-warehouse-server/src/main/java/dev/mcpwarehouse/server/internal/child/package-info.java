/** Runs an embedded database in a child process. Neither DuckDB nor H2 can be held to a time or to an amount of memory from inside, and
 * a process can be killed. The server's JDBC calls go over Unix domain sockets in a private folder, and rows come back as bounded text. */
@NullMarked
package dev.mcpwarehouse.server.internal.child;

import org.jspecify.annotations.NullMarked;
