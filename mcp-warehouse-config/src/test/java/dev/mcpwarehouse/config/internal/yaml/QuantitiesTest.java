package dev.mcpwarehouse.config.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({"500ms,500", "5s,5000", "5 Seconds,5000", "1.5s,1500", "1m30s,90000", "2 min,120000", "1h,3600000"})
    void durationsAreReadAsPeopleTypeThem(String text, long millis) {
        assertThat(Quantities.duration(text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "0s", "-1s", "1,5s", "5 parsecs", "1m30", "s", "99999999999999999999d"})
    void aDurationThatIsAmbiguousOrOutOfRangeIsRefused(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.duration(text))
                .withMessageContaining("like 500ms or 5s");
    }

    @ParameterizedTest
    @CsvSource({"10 GB,10000000000", "10gb,10000000000", "1.5MB,1500000", "2GiB,2147483648", "512 B,512"})
    void sizesAreReadAsPeopleTypeThem(String text, long bytes) {
        assertThat(Quantities.bytes(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"50000", "50,000", "50_000", " 050000 "})
    void countsMayGroupTheirDigits(String text) {
        assertThat(Quantities.count(text)).isEqualTo(50_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "1.000", "1,5", "many", "2147483648", ""})
    void aCountIsAWholeNumberAboveZero(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.count(text))
                .withMessageContaining("whole number");
    }
}
