package com.example.warehouse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** A made-up database in memory, standing in for yours. */
final class SampleData {
    private SampleData() {}

    static DataSource load() throws SQLException {
        String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
        try (Connection owner = DriverManager.getConnection(url + ";DB_CLOSE_DELAY=-1");
                Statement statement = owner.createStatement()) {
            statement.execute("RUNSCRIPT FROM 'classpath:/sample.sql' CHARSET 'UTF-8'");
        }
        JdbcDataSource dataSource = new JdbcDataSource();
        dataSource.setURL(url);
        dataSource.setUser("reader");
        return dataSource;
    }

    /** Stands in for your project's target/manifest.json. */
    static Path manifest() throws IOException {
        Path file = Files.createTempFile("manifest", ".json");
        file.toFile().deleteOnExit();
        try (InputStream json = SampleData.class.getResourceAsStream("/manifest.json")) {
            return Files.write(file, Objects.requireNonNull(json).readAllBytes());
        }
    }

    /** Stands in for a secret that you keep. With a new key at each start, hashes differ from run to run. */
    static String hashKey() {
        return UUID.randomUUID().toString();
    }
}
