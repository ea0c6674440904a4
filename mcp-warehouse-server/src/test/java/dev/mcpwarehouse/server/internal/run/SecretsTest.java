package dev.mcpwarehouse.server.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.config.Login;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private final Secrets secrets = new Secrets(Login.of(
            "jdbc:postgresql://127.0.0.1:5432/wh?sslpassword=p%40ss&connectTimeout=5",
            Map.of("user", "reader", "password", "a.b*c", "token", "t0ken")));

    @Test
    void passwordsPropertiesAndParametersAreRemovedEncodedOrNot() {
        assertThat(secrets.removeFrom("a.b*c, t0ken, p%40ss, p@ss")).isEqualTo("***, ***, ***, ***");
    }

    @Test
    void whatHelpsToFindTheFaultStays() {
        String message = "Connection to 127.0.0.1:5432 refused for \"reader\".";
        assertThat(secrets.removeFrom(message)).isEqualTo(message);
    }

    @Test
    void aPasswordThatAServerCutShortIsRemoved() {
        assertThat(secrets.removeFrom("database \"wh&password=hunt")).isEqualTo("database \"wh&password=***");
    }

    @Test
    void aDriverThatQuotesTheUrlFailsWithoutItAndWithoutACause() {
        Login database = Login.of("jdbc:h2:mem:x;PASSWORD=hunter2;broken", null, null);
        assertThatThrownBy(() -> new DriverSource(database, Map.of()).getConnection())
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("URL format error")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
