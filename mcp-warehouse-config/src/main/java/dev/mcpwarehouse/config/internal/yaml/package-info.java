/** Reads a YAML file so that every fault has a line. It knows no setting: each is named by the code that asks for it. */
@NullMarked
package dev.mcpwarehouse.config.internal.yaml;

import org.jspecify.annotations.NullMarked;
