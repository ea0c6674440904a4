package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.resource.Resource;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.jdbc.internal.search.Glossary;
import dev.mcpwarehouse.jdbc.internal.text.Cells;

/** The glossary as a resource. */
public final class GlossaryResource {
    private GlossaryResource() {}

    public static Resource of(Desk desk) {
        return Resource.at("docs://" + desk.names().warehouse() + "/glossary")
                .name(desk.names().of("glossary"))
                .description("What this business means by its terms.")
                .mimeType("text/markdown")
                .scope(Backend.READ_SCOPE)
                .read(call -> {
                    Backend backend = desk.now().servingIn(call);
                    return ResourceContents.text(
                            Cells.visible(Glossary.of(backend.options().glossary(), backend.view(call.caller()))
                                    .text()));
                });
    }
}
