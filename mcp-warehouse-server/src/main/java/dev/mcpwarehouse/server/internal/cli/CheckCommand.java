package dev.mcpwarehouse.server.internal.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Prints the SQL that would run, or the refusal. Runs nothing.")
final class CheckCommand implements Callable<Integer> {
    private final Map<String, String> environment;
    private final PrintWriter out;
    private final PrintWriter err;

    @Mixin
    private Source source = new Source();

    @Mixin
    private WarehouseOption which = new WarehouseOption();

    @Mixin
    private CallerOptions who = new CallerOptions();

    @Parameters(paramLabel = "SQL", description = "The query, as one argument.")
    private String sql = "";

    CheckCommand(Map<String, String> environment, PrintWriter out, PrintWriter err) {
        this.environment = environment;
        this.err = err;
        this.out = out;
    }

    @Override
    public Integer call() {
        try (Service service = source.open(environment)) {
            Warehouse warehouse = which.fitting(service, err);
            Verdict verdict = warehouse.check(sql, who.caller(service.config()));
            if (verdict instanceof Verdict.Refused refused) {
                out.println(refused.code() + ": " + refused.message());
                return Cli.FAILED;
            }
            Verdict.Admitted admitted = (Verdict.Admitted) verdict;
            out.println(admitted.sql());
            if (!admitted.bindings().isEmpty()) {
                out.println(admitted.bindings().stream()
                        .map(binding -> binding.isSecret()
                                ? "(the key of the hash)"
                                : TextNode.valueOf(binding.value()).toString())
                        .collect(joining(", ", "-- Bound in order: ", "")));
            }
            if (!admitted.account().columns().isEmpty()) {
                out.println(admitted.account().columns().stream()
                        .map(read -> read.name() + (read.mask().isPresent() ? " (masked)" : ""))
                        .collect(joining(", ", "-- Columns read: ", ""))
                        .replaceAll("\\R", " "));
            }
            Stream.concat(
                            admitted.notes().stream(),
                            warehouse.cautions(sql, who.caller(service.config())).stream()
                                    .map(Caution::note))
                    .forEach(note -> out.println("-- " + note.replaceAll("\\R", " ")));
            if (which.one(service.config()).limits().hasCeiling()) {
                err.println("The ceilings on cost and scan were not checked. They may still refuse this query.");
            }
            return Cli.OK;
        }
    }
}
