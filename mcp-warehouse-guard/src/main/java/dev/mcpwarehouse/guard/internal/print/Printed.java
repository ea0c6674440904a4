package dev.mcpwarehouse.guard.internal.print;

import dev.mcpwarehouse.guard.verdict.Binding;
import java.util.List;

/** The text of a tree, the values of its parameters in order, and the way back to the caller's text. */
public record Printed(String text, List<Binding> bindings, SourceMap map) {}
