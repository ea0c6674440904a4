package dev.mcpwarehouse.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Views of the dialects that no engine here can run, and what must hold for any definition. */
class DdlTest {
    private static final TableName STAFF = TableName.of("p", "a", "staff");
    private static final TableName VIEW = TableName.of("p", "b", "v");

    private static Guard guard(String dialect, UnaryOperator<Policy.Builder> rules, Ddl.Builder ddl) {
        return Guard.of(
                Fixture.dialect(dialect).toBuilder()
                        .with(Syntax.CATALOGS)
                        .nameCase(NameCase.IGNORED)
                        .build(),
                rules.apply(Policy.builder().schemas("p.a", "p.b")).build(),
                Tables.of(
                        List.of(
                                TableShape.builder(STAFF)
                                        .column("id", "int")
                                        .column("phone", "text")
                                        .build(),
                                TableShape.builder(VIEW).column("phone", "text").build()),
                        ddl.build()));
    }

    private static boolean isServed(Guard guard) {
        return guard.access(VIEW, Grants.none()).isPresent();
    }

    private static Policy.Builder masking(Policy.Builder policy) {
        return policy.mask("p.a.staff.phone", Mask.redact());
    }

    @ParameterizedTest
    @CsvSource({"phone, false", "id, true"})
    void aViewWithNoListedColumnsIsJudgedByAllThatItGives(String column, boolean served) {
        TableName staff = TableName.of("a", "staff");
        TableName view = TableName.of("a", "v");
        Guard guard = Guard.of(
                Fixture.dialect("mysql"),
                Policy.builder()
                        .schemas("a")
                        .mask("a.staff.phone", Mask.redact())
                        .build(),
                Tables.of(
                        List.of(
                                TableShape.builder(staff)
                                        .column("id", "int")
                                        .column("phone", "text")
                                        .build(),
                                TableShape.builder(view).build()),
                        Ddl.builder()
                                .view(view, "select " + column + " as x from a.staff")
                                .build()));

        assertThat(guard.access(view, Grants.none()).isPresent()).isEqualTo(served);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            snowflake  ~ true  ~ create or replace secure view V(PHONE COMMENT 'as is') comment='x' as select id from a.staff;
            snowflake  ~ false ~ create view v as select $2 from a.staff
            snowflake  ~ false ~ create view v as select object_construct(*) from a.staff
            snowflake  ~ false ~ create view v as select * ilike 'ph%' from a.staff
            snowflake  ~ false ~ create view v as select phone from identifier('a.staff')
            snowflake  ~ false ~ create view v as select f.value from staff, lateral flatten(input => split(phone, ',')) f
            bigquery   ~ true  ~ SELECT * EXCEPT (phone) FROM `p.a.staff`
            bigquery   ~ false ~ SELECT to_json_string(s) FROM `p.a.staff` s
            bigquery   ~ false ~ SELECT d FROM a.staff s, s.phone d
            bigquery   ~ false ~ FROM a.staff |> SET id = phone |> SELECT id
            bigquery   ~ false ~ SELECT a.lookup(1)
            redshift   ~ true  ~ create view v as select id from a.staff with no schema binding;
            redshift   ~ false ~ SELECT phone AS x, x FROM a.staff
            databricks ~ true  ~ SELECT id FROM a.staff WHERE is_member('admins')
            databricks ~ false ~ SELECT d FROM a.staff LATERAL VIEW explode(split(phone, '')) t AS d
            databricks ~ false ~ SELECT struct(*) FROM a.staff
            trino      ~ false ~ SELECT id FROM unknown.staff
            trino      ~ false ~ SELECT renamed_since FROM a.staff
            trino      ~ false ~ not SQL at all
            trino      ~ false ~ ^^
            """)
    void aViewIsServedOnlyIfItsDefinitionShowsThatItIsSafe(String dialect, boolean served, String sql) {
        assertThat(isServed(guard(dialect, DdlTest::masking, Ddl.builder().view(VIEW, sql))))
                .isEqualTo(served);
    }

    @Test
    void thePolicyVouchesForAFunctionOrAViewByName() {
        Ddl.Builder ddl = Ddl.builder().view(VIEW, "SELECT a.lookup(1)");

        assertThat(guard("trino", DdlTest::masking, ddl).faults())
                .anyMatch(fault ->
                        fault.message().contains("p.b.v (") && fault.message().contains("a.lookup"));
        assertThat(isServed(guard("trino", policy -> masking(policy).functions("a.lookup"), ddl)))
                .isTrue();
        assertThat(isServed(guard("trino", policy -> masking(policy).tables("p.b.v"), ddl)))
                .isTrue();
    }

    @Test
    void anExpressionMasksOnlyAPlainCopy() {
        UnaryOperator<Policy.Builder> lastDigits =
                policy -> policy.mask("*.*.*.phone", Mask.expression("substr(phone, -4)"));

        assertThat(isServed(guard("trino", lastDigits, Ddl.builder().view(VIEW, "SELECT phone FROM a.staff"))))
                .isTrue();
        assertThat(isServed(guard(
                        "trino", lastDigits, Ddl.builder().view(VIEW, "SELECT reverse(phone) AS phone FROM a.staff"))))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"id, true", "phone, false"})
    void aLongChainOfViewsIsFollowedToItsEnd(String column, boolean served) {
        Ddl.Builder ddl = Ddl.builder().view(TableName.of("p", "c", "v0"), "SELECT " + column + " AS x FROM a.staff");
        for (int i = 1; i <= 3_000; i++) {
            ddl.view(TableName.of("p", "c", "v" + i), "SELECT x FROM c.v" + (i - 1));
        }

        assertThat(isServed(guard("trino", DdlTest::masking, ddl.view(VIEW, "SELECT x FROM c.v3000"))))
                .isEqualTo(served);
    }

    @Test
    void aColumnThatTheEngineReportsAndTheBinderMissedHidesTheView() {
        TableShape staff = TableShape.builder(TableName.of("a", "staff"))
                .column("id", "int")
                .column("phone", "text")
                .build();
        TableShape view = TableShape.builder(TableName.of("a", "v"))
                .column("id", "int")
                .reads(staff.name(), Set.of("id", "phone"))
                .build();
        Guard guard = Guard.of(
                Dialect.POSTGRESQL,
                Policy.builder()
                        .schemas("a")
                        .mask("a.staff.phone", Mask.redact())
                        .build(),
                Tables.of(
                        List.of(staff, view),
                        Ddl.builder()
                                .view(view.name(), "SELECT id FROM a.staff")
                                .build()));

        assertThat(guard.access(view.name(), Grants.none())).isEmpty();
    }
}
