package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.jdbc.internal.catalog.Changes;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The warehouse's current rules. A call takes them once and keeps them, so replacing them disturbs no call that runs. Thread-safe. */
public final class Live {
    private static final Logger LOG = LoggerFactory.getLogger(Live.class);

    private final List<Consumer<Changes>> ofCatalog = new CopyOnWriteArrayList<>();
    private final List<Runnable> ofRules = new CopyOnWriteArrayList<>();
    private volatile @Nullable Backend now;

    /** For what is no call, such as a listing. */
    public Backend now() {
        return requireNonNull(now);
    }

    /** The rules for a call, whose audit record then names them. */
    public Backend of(Call call) {
        return now().servingIn(call);
    }

    public void set(Backend next) {
        Backend before = now;
        now = next;
        if (before == null) {
            return;
        }
        before.retire();
        for (Runnable listener : ofRules) {
            try {
                listener.run();
            } catch (IllegalArgumentException e) {
                LOG.warn("The new rules hold, but a server still lists the old tools. {}", e.getMessage());
            }
        }
        before.snapshots()
                .latest()
                .ifPresent(old -> next.snapshots()
                        .latest()
                        .ifPresent(snapshot -> changed(
                                new Changes(old, snapshot, !before.digest().equals(next.digest())))));
    }

    public void changed(Changes changes) {
        ofCatalog.forEach(listener -> listener.accept(changes));
    }

    /** Tells one listener of each change to the catalog, and another of each replacement of the rules. */
    public Registration listen(Consumer<Changes> catalog, Runnable rules) {
        ofCatalog.add(catalog);
        ofRules.add(rules);
        return () -> {
            ofCatalog.remove(catalog);
            ofRules.remove(rules);
        };
    }
}
