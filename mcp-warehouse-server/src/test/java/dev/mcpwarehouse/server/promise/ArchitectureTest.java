package dev.mcpwarehouse.server.promise;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(location ->
                    !location.matches(Pattern.compile(".*/(test-classes|jsqlparser|networknt|ethlo|sdk)/.*")))
            .importPackages("dev.mcpwarehouse");

    /** Beside the JDK's, these are stable standards that a host has to hand us. */
    private static final Pattern ALLOWED = Pattern.compile(
            "[a-z]+|javax?\\..*|jakarta\\.servlet\\..*|io\\.opentelemetry\\.api\\.OpenTelemetry|dev\\.mcpwarehouse\\.(?!.*internal).*");

    @ParameterizedTest
    @CsvSource({
        "core, java.sql.. dev.mcpwarehouse.guard.. dev.mcpwarehouse.jdbc.. dev.mcpwarehouse.server..",
        "guard, java.sql.. io.. com.. dev.mcpwarehouse.core.. dev.mcpwarehouse.jdbc.. dev.mcpwarehouse.server..",
        "jdbc, io.modelcontextprotocol.. dev.mcpwarehouse.core.internal.. dev.mcpwarehouse.guard.internal.. dev.mcpwarehouse.server..",
        "config, dev.mcpwarehouse.core.internal.. dev.mcpwarehouse.guard.internal.. dev.mcpwarehouse.jdbc.internal.. dev.mcpwarehouse.server..",
        "server, dev.mcpwarehouse.config.internal.. dev.mcpwarehouse.core.internal.. dev.mcpwarehouse.guard.internal.. dev.mcpwarehouse.jdbc.internal.."
    })
    void aModuleKeepsToItsOwnJob(String module, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage("dev.mcpwarehouse." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden.split(" ", -1))
                .check(ALL);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.mcpwarehouse.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void publicSignaturesNameNoInternalOrThirdPartyType() {
        assertThat(api().flatMap(type -> Stream.concat(
                                Stream.concat(type.getRawInterfaces().stream(), type.getRawSuperclass().stream()),
                                type.getMembers().stream()
                                        .filter(ArchitectureTest::isOpen)
                                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                        .map(used -> used.getBaseComponentType().getName())
                        .filter(used -> !ALLOWED.matcher(used).matches())
                        .map(used -> type.getName() + " shows " + used)))
                .isEmpty();
    }

    @Test
    void onlyEngineCanBeExtended() {
        assertThat(api().filter(type -> !type.isInterface()
                        && !type.isEnum()
                        && !type.getModifiers().contains(JavaModifier.FINAL)))
                .map(JavaClass::getSimpleName)
                .containsExactly("Engine");
    }

    @Test
    void noTypeBecomesPublicUnnoticed() throws IOException {
        Snapshots.match(
                "public-types.txt", api().map(JavaClass::getName).sorted().collect(joining("\n", "", "\n")));
    }

    private static Stream<JavaClass> api() {
        return ALL.stream().filter(type -> !type.getName().contains(".internal.") && isPublic(type));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isPublic).orElse(true);
    }

    private static boolean isOpen(JavaMember member) {
        return member.getModifiers().contains(JavaModifier.PUBLIC)
                || member.getModifiers().contains(JavaModifier.PROTECTED);
    }
}
