package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** How the catalog is refreshed, and what is added to it. */
final class CatalogSection {
    private CatalogSection() {}

    static CatalogOptions read(Section section) {
        CatalogOptions.Builder catalog = CatalogOptions.builder();
        section.get("refresh").ifPresent(value -> value.into(Value::duration, catalog::refresh));
        section.get("sample_values").ifPresent(value -> catalog.sampleValues(value.flag()));
        section.get("dbt_manifest").ifPresent(value -> value.into(Value::path, catalog::dbtManifest));
        section.get("dbt_metrics").ifPresent(value -> value.into(Value::path, catalog::dbtMetrics));
        section.get("time_spine").ifPresent(value -> value.into(Value::text, catalog::timeSpine));
        section.get("glossary").ifPresent(value -> value.into(CatalogSection::contents, catalog::glossary));
        section.entries("joins").forEach((many, value) -> value.eachInto(one -> catalog.join(many, one)));
        for (Value item : section.get("examples").map(Value::itemsHereOrInFile).orElse(List.of())) {
            item.section(example -> catalog.example(
                    example.require("question", "Revenue by month").text(),
                    example.require("sql", "SELECT ...").text()));
        }
        return catalog.build();
    }

    private static String contents(Value setting) {
        Path file = setting.path();
        try {
            return Files.readString(file);
        } catch (java.nio.charset.CharacterCodingException e) {
            throw setting.error(file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw setting.error(file + (e instanceof NoSuchFileException ? " does not exist." : " cannot be read."));
        }
    }
}
