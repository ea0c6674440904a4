package dev.mcpwarehouse.jdbc.internal.run;

import static java.util.stream.Collectors.toMap;

import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.internal.catalog.CatalogLoader;
import dev.mcpwarehouse.jdbc.internal.catalog.Snapshot;
import dev.mcpwarehouse.jdbc.internal.connect.Database;
import dev.mcpwarehouse.jdbc.internal.connect.Deadline;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tries an operator's SQL on the database, which alone can tell whether its columns, functions and types are right. */
public final class Trials {

    /** One of these suits a claim of any kind. */
    private static final List<String> CLAIM_VALUES =
            List.of("0", "00000000-0000-0000-0000-000000000000", "2000-01-01", "true");

    private final Database database;
    private final Snapshot snapshot;

    private final SessionSettings settings;

    public Trials(Database database, SessionSettings settings, Snapshot snapshot) {
        this.settings = settings;
        this.database = database;
        this.snapshot = snapshot;
    }

    /** Plans a query for a caller with these scopes and made-up claims. No row is read. */
    public Finding run(String subject, String sql, Map<String, List<Binding>> parameters, Set<String> scopes) {
        Engine engine = snapshot.engine();
        Finding rejected = null;
        for (String value : CLAIM_VALUES) {
            Grants grants = Grants.of(
                    scopes,
                    snapshot.anyGuard().claims().stream().collect(toMap(claim -> claim, claim -> List.of(value))));
            Verdict verdict = snapshot.anyGuard().checkForTrial(sql, parameters, grants);
            if (verdict instanceof Verdict.Admitted query) {
                try {
                    database.run(
                            engine,
                            Deadline.after(CatalogLoader.TIMEOUT),
                            settings.trial(value),
                            (session, watch) -> engine.query(session, query.sql(), query.bindings(), 1)
                                    .next());
                    return Finding.ok("The database takes " + subject + ".");
                } catch (SQLException e) {
                    // A session setting may have been of the wrong kind, so the other values are tried too.
                    rejected = rejected != null
                            ? rejected
                            : Finding.failure("The database rejects " + subject + ": "
                                    + query.restore(
                                            engine.classify(e, query.sql()).message()));
                }
            }
            if (verdict instanceof Verdict.Refused refused && refused.code() != RefusalCode.FORBIDDEN) {
                return Finding.failure("The guard refuses " + subject + ": " + refused.message());
            }
        }
        return rejected != null
                ? rejected
                : Finding.warning("Could not try " + subject
                        + ", because the claims that it needs are of different types. Try it with a call.");
    }
}
