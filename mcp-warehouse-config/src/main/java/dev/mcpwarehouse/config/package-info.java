/** The YAML file, for the runnable server and for hosts alike: {@link dev.mcpwarehouse.config.Configuration} reads it, and
 * {@link dev.mcpwarehouse.config.Warehouses} runs what it describes. */
@NullMarked
package dev.mcpwarehouse.config;

import org.jspecify.annotations.NullMarked;
