package dev.mcpwarehouse.server.internal.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.OAuth;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.server.internal.run.Service;
import dev.mcpwarehouse.server.internal.yaml.ConfigException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Prints the SQL that would run, or the refusal. Runs nothing.")
final class CheckCommand implements Callable<Integer> {
    private final Map<String, String> environment;
    private final PrintWriter out;
    private final PrintWriter err;

    @Mixin
    private Source source = new Source();

    @Option(names = "--scope", paramLabel = "S", description = "The caller's scopes, in place of the file's.")
    private List<String> scopes = new ArrayList<>();

    @Option(names = "--claim", paramLabel = "K=V", description = "A claim of the caller. Repeat it to give a list.")
    private List<String> claims = new ArrayList<>();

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
            for (Finding finding : service.warehouse().warmUp()) {
                if (finding.level() == Finding.Level.FAILURE) {
                    throw new ConfigException("The configuration does not fit the database. " + finding.message());
                }
                err.println("Warning: " + finding.message());
            }
            Verdict verdict = service.warehouse()
                    .check(
                            sql,
                            caller(
                                    service.config().identity(),
                                    service.config().http().options().oauth()));
            if (verdict instanceof Verdict.Refused refused) {
                out.println(refused.code() + ": " + refused.message());
                return Cli.FAILED;
            }
            Verdict.Admitted admitted = (Verdict.Admitted) verdict;
            out.println(admitted.sql());
            if (!admitted.bindings().isEmpty()) {
                out.println(admitted.bindings().stream()
                        .map(binding -> TextNode.valueOf(binding.value()).toString())
                        .collect(joining(", ", "-- Bound in order: ", "")));
            }
            if (!admitted.account().columns().isEmpty()) {
                out.println(admitted.account().columns().stream()
                        .map(read -> read.name() + (read.mask().isPresent() ? " (masked)" : ""))
                        .collect(joining(", ", "-- Columns read: ", ""))
                        .replaceAll("\\R", " "));
            }
            admitted.notes().forEach(note -> out.println("-- " + note.replaceAll("\\R", " ")));
            if (service.config().limits().limits().hasCeiling()) {
                err.println("The ceilings on cost and scan were not checked. They may still refuse this query.");
            }
            return Cli.OK;
        }
    }

    /** Under OAuth, a caller with a claim of groups stands for a token, and gets the scopes that the server would give it. */
    Caller caller(Caller configured, Optional<OAuth> oauth) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (String claim : claims) {
            int equals = claim.indexOf('=');
            if (equals < 1) {
                throw new ConfigException("Write a claim as NAME=VALUE, like --claim tenant_id=acme.");
            }
            given.computeIfAbsent(claim.substring(0, equals), name -> new ArrayList<>())
                    .add(claim.substring(equals + 1));
        }
        Collection<String> listed = scopes.isEmpty() ? configured.scopes() : scopes;
        Caller.Builder caller = Caller.named(configured.subject())
                .scopes(oauth.filter(issuer -> given.containsKey(issuer.groupClaim()))
                        .<Collection<String>>map(issuer -> issuer.scopesOf(listed, given))
                        .orElse(listed));
        configured.claims().forEach(caller::claim);
        given.forEach(caller::claim);
        return caller.build();
    }
}
