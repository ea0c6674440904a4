package dev.mcpwarehouse.core;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.internal.change.Listeners;
import dev.mcpwarehouse.core.internal.change.Notice;
import dev.mcpwarehouse.core.internal.feature.Features;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.protocol.ModernServer;
import dev.mcpwarehouse.core.prompt.Prompt;
import dev.mcpwarehouse.core.resource.Resource;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.tool.Tool;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a server offers while it serves. Each change replaces the whole, and is announced to those who can see it. */
final class Offering {
    private final ModernServer modern;
    private final Listeners listeners;
    private volatile Toolkit current;

    Offering(Toolkit first, ModernServer modern, Listeners listeners) {
        this.current = first;
        this.modern = modern;
        this.listeners = listeners;
    }

    static Features features(Toolkit all, @Nullable Features before) {
        Set<String> names = all.tools().stream().map(Tool::name).collect(Collectors.toSet());
        for (Tool tool : all.tools()) {
            tool.supersededBy()
                    .filter(successor -> !names.contains(successor) || successor.equals(tool.name()))
                    .ifPresent(successor -> {
                        throw new IllegalArgumentException("The tool " + tool.name() + " is superseded by " + successor
                                + ", which is no other tool of this server.");
                    });
        }
        return new Features(all.tools(), all.resources(), all.templates(), all.prompts(), before);
    }

    Toolkit current() {
        return current;
    }

    synchronized void add(Toolkit added) {
        replace(Toolkit.builder().include(current).include(added).build(), added);
    }

    /** Removes the tools, resources, templates and prompts that pass a test, and says whether there were any. */
    synchronized void swap(Toolkit before, Toolkit after) {
        Set<Object> offered = current.items().collect(Collectors.toSet());
        Set<Object> removed = before.items()
                .filter(item -> !offered.contains(item))
                .map(Offering::name)
                .collect(Collectors.toSet());
        Toolkit wanted = after.filter(item -> !removed.contains(name(item)));
        Set<Object> listed = before.items().map(Offering::listing).collect(Collectors.toSet());
        Set<Object> toList = wanted.items().map(Offering::listing).collect(Collectors.toSet());
        replace(
                current.replacing(before, wanted),
                before.filter(item -> offered.contains(item) && !toList.contains(listing(item))),
                wanted.filter(item -> !listed.contains(listing(item))));
    }

    private static List<Object> name(Object item) {
        return List.of(
                item.getClass(),
                item instanceof Tool tool
                        ? tool.name()
                        : item instanceof Prompt prompt
                                ? prompt.name()
                                : item instanceof Resource resource
                                        ? resource.link().uri()
                                        : ((ResourceTemplate) item).uriTemplate());
    }

    /** What a client would see change. */
    private static List<Object> listing(Object item) {
        return item instanceof Tool tool
                ? List.of(name(item), tool.description(), tool.inputSchema(), tool.outputSchema(), tool.scopes())
                : name(item);
    }

    synchronized boolean remove(Predicate<Object> test) {
        Toolkit removed = current.filter(test);
        replace(current.filter(test.negate()), removed);
        return Stream.of(removed.tools(), removed.resources(), removed.templates(), removed.prompts())
                .anyMatch(items -> !items.isEmpty());
    }

    void resourceUpdated(String uri, Predicate<Caller> audience) {
        listeners.announce(
                Notice.updated(uri), caller -> modern.features().offers(uri, caller) && audience.test(caller));
    }

    void resourceListChanged(Predicate<Caller> audience) {
        listeners.announce(Notice.RESOURCES, audience);
    }

    private void replace(Toolkit next, Toolkit... changes) {
        modern.offer(features(next, modern.features()), next.instructions());
        current = next;
        List<Object> changed = Stream.of(changes).flatMap(Toolkit::items).toList();
        announce(Notice.TOOLS, only(Tool.class, changed).map(Tool::scopes));
        announce(Notice.PROMPTS, only(Prompt.class, changed).map(Prompt::scopes));
        announce(
                Notice.RESOURCES,
                Stream.concat(
                        only(Resource.class, changed).map(Resource::scopes),
                        only(ResourceTemplate.class, changed).map(ResourceTemplate::scopes)));
    }

    private static <T> Stream<T> only(Class<T> kind, List<Object> items) {
        return items.stream().filter(kind::isInstance).map(kind::cast);
    }

    private void announce(Notice notice, Stream<Set<String>> scopesOfEach) {
        Set<Set<String>> needs = scopesOfEach.collect(Collectors.toSet());
        listeners.announce(notice, caller -> needs.stream().anyMatch(scopes -> CallPath.allows(caller, scopes)));
    }
}
