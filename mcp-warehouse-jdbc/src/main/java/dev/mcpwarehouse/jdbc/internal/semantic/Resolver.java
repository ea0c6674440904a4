package dev.mcpwarehouse.jdbc.internal.semantic;

import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes definitions that refer to each other by name, each once. One that fails takes with it only those that need it. */
public final class Resolver {
    private final Function<String, Optional<Definition>> maker;
    private final Map<String, Definition> made = new HashMap<>();
    private final Map<String, String> failed = new HashMap<>();
    private final List<String> open = new ArrayList<>();

    /** The maker gives nothing for an unknown name, throws {@link IllegalArgumentException} for a wrong metric, and may call {@link #get}. */
    public Resolver(Function<String, Optional<Definition>> maker) {
        this.maker = maker;
    }

    /** Throws {@link IllegalArgumentException} with the reason why a metric cannot be made. */
    public Definition get(String name) {
        if (open.contains(name)) {
            throw new IllegalArgumentException("Metrics form a cycle: "
                    + String.join(" -> ", open.subList(open.indexOf(name), open.size())) + " -> " + name + ".");
        }
        if (open.size() > Definition.DEEPEST) {
            throw new TooDeep();
        }
        if (!made.containsKey(name) && !failed.containsKey(name)) {
            make(name);
        }
        Definition definition = made.get(name);
        if (definition == null) {
            throw new IllegalArgumentException((open.isEmpty() ? "" : "It needs " + name + ". ") + failed.get(name));
        }
        return definition;
    }

    private void make(String name) {
        open.add(name);
        try {
            made.put(
                    name,
                    maker.apply(name).orElseThrow(() -> new IllegalArgumentException("There is no such metric.")));
        } catch (TooDeep e) {
            // The metrics further in may be shallow enough by themselves.
            throw e;
        } catch (IllegalArgumentException e) {
            failed.put(name, Cells.line(String.valueOf(e.getMessage()), 500));
        } finally {
            open.remove(open.size() - 1);
        }
    }

    private static final class TooDeep extends IllegalArgumentException {
        TooDeep() {
            super("It nests more than " + Definition.DEEPEST + " deep, or is part of a cycle that long.");
        }
    }
}
