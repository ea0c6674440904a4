/** A governed MCP endpoint in a Spring Boot service. The public types here are what a host's own beans use. */
@NullMarked
package dev.mcpwarehouse.spring;

import org.jspecify.annotations.NullMarked;
