package dev.mcpwarehouse.core.internal.protocol;

import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.internal.content.ContentJson;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.task.ResultJson;
import dev.mcpwarehouse.core.internal.task.Tasks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes out of a result what an older revision does not have. Revisions are dates, so they compare as text. */
final class Downgrade {
    private static final String AUDIO_ANNOTATIONS_AND_COMPLETIONS = "2025-03-26";
    private static final String TITLES_LINKS_AND_STRUCTURE = "2025-06-18";

    private final String revision;

    Downgrade(String revision) {
        this.revision = revision;
    }

    Map<String, Object> capabilities(Map<String, Object> modern) {
        Map<String, Object> capabilities = new LinkedHashMap<>(modern);
        // The tasks of older revisions have another form.
        Map<String, Object> extensions = new TreeMap<>(Json.object(capabilities.remove("extensions")));
        extensions.remove(Tasks.EXTENSION);
        if (!extensions.isEmpty()) {
            capabilities.put("extensions", extensions);
        }
        if (lacks(AUDIO_ANNOTATIONS_AND_COMPLETIONS)) {
            capabilities.remove("completions");
        }
        return capabilities;
    }

    void result(Map<String, Object> result) {
        Map<String, Object> meta = ResultJson.ownMeta(result);
        List.of("resultType", "ttlMs", "cacheScope", "_meta").forEach(result::remove);
        if (!meta.isEmpty()) {
            result.put("_meta", meta);
        }
        if (!lacks(TITLES_LINKS_AND_STRUCTURE)) {
            return;
        }
        result.remove("structuredContent");
        Json.array(result.get("content")).forEach(this::block);
        Json.array(result.get("messages"))
                .forEach(message -> block(Json.object(message).get("content")));
        for (Object tool : Json.array(result.get("tools"))) {
            List.of("title", "outputSchema").forEach(Json.object(tool)::remove);
            if (lacks(AUDIO_ANNOTATIONS_AND_COMPLETIONS)) {
                Json.object(tool).remove("annotations");
            }
        }
    }

    private void block(@Nullable Object json) {
        Map<String, Object> block = Json.object(json);
        if ("resource_link".equals(block.get("type"))) {
            replace(block, block.get("name") + ": " + block.get("uri"));
        } else if ("audio".equals(block.get("type")) && lacks(AUDIO_ANNOTATIONS_AND_COMPLETIONS)) {
            replace(block, "A sound is left out here, because this client's protocol revision has none.");
        }
    }

    private static void replace(Map<String, Object> block, String text) {
        block.clear();
        block.putAll(ContentJson.write(Content.text(text)));
    }

    private boolean lacks(String firstRevision) {
        return revision.compareTo(firstRevision) < 0;
    }
}
