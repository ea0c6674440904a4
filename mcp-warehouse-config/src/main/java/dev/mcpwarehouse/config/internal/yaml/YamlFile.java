package dev.mcpwarehouse.config.internal.yaml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * One file and the environment that its values may read. The file is composed into nodes and never into objects, so
 * each value keeps its line and its text: {@code 007} and {@code no} mean what the setting says they mean.
 */
public final class YamlFile {
    private static final int MAX_CHARS = 3_000_000;

    private final Path path;
    private final Function<String, @Nullable String> environment;

    private YamlFile(Path path, Function<String, @Nullable String> environment) {
        this.path = path;
        this.environment = environment;
    }

    /** Gives the top of the file to {@code reader}, then refuses any key that it did not ask for. */
    public static <T> T read(Path path, Function<String, @Nullable String> environment, Function<Section, T> reader) {
        YamlFile file = new YamlFile(path, environment);
        Node root = file.compose().orElseThrow(() -> file.error("The file holds no settings."));
        return new Value(file, "", line(root.getStartMark()), root).section(reader);
    }

    /** The top of a file that this one names, which may be a list. */
    Optional<Value> other(Path other, String key) {
        YamlFile file = new YamlFile(other, environment);
        return file.compose().map(root -> new Value(file, key, line(root.getStartMark()), root));
    }

    private Optional<Node> compose() {
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(MAX_CHARS).build();
        try (InputStream in = Files.newInputStream(path)) {
            List<Node> documents = new ArrayList<>();
            new Composer(settings, new ParserImpl(settings, new StreamReader(settings, new YamlUnicodeReader(in))))
                    .forEachRemaining(documents::add);
            documents.removeIf(document ->
                    document instanceof ScalarNode nothing && nothing.getValue().isEmpty());
            if (documents.size() > 1) {
                throw error(
                        line(documents.get(1).getStartMark()),
                        "A second YAML document starts here. Keep all settings in one.");
            }
            return documents.stream().findFirst();
        } catch (NoSuchFileException e) {
            throw error("There is no such file.");
        } catch (AccessDeniedException e) {
            throw error("This user may not read the file.");
        } catch (IOException e) {
            throw error("The file cannot be read: " + e.getMessage());
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(e);
        } catch (ReaderException e) {
            throw error("Character " + (e.getPosition() + 1) + " of the file is a control character. Remove it.");
        } catch (YamlEngineException e) {
            throw error(
                    e.getCause() instanceof CharacterCodingException
                            ? "The file is not UTF-8 text. Save it as UTF-8."
                            : "The file cannot be read: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw error("Lists or sections are nested too deeply.");
        }
    }

    /** The parser's own message quotes the line, and what it "found" may be part of a password. Both are left out. */
    private YamlFault syntaxError(MarkedYamlEngineException e) {
        String problem = e.getProblem();
        int line = line(e.getProblemMark());
        if (problem.contains("(TAB)")) {
            return error(line, "YAML does not allow a tab here. Indent with spaces.");
        }

        int start = e.getContextMark().isPresent() ? line(e.getContextMark()) : line;
        String expected = problem.replaceFirst("(?s)(,? but )?\\b(found|got)\\b.*", "");
        return error(
                line,
                "This is not valid YAML" + (expected.isBlank() ? "" : " (" + expected.strip() + ")")
                        + (start == line ? "" : ", in the part that starts on line " + start)
                        + ". Check the indentation, put a space after each key's colon, and put single quotes around"
                        + " a value that has punctuation or ends in a colon.");
    }

    static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    Function<String, @Nullable String> environment() {
        return environment;
    }

    Path resolve(String other) {
        return path.toAbsolutePath().resolveSibling(other);
    }

    YamlFault error(int line, String message) {
        return new YamlFault(path + ", line " + line + ": " + message);
    }

    private YamlFault error(String message) {
        return new YamlFault(path + ": " + message);
    }
}
