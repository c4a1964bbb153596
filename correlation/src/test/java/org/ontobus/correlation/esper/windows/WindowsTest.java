package org.ontobus.correlation.esper.windows;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class WindowsTest {
    @Test
    void aStatementsFailureReachesTheCaller() {
        try (Windows windows = new Windows(0)) {
            windows.add(1, "g", 0, part("1e5"));

            assertThatThrownBy(() -> windows.add(1, "g", 0, part("1e-2147483647")))
                    .hasRootCauseInstanceOf(ArithmeticException.class);
        }
    }

    private static Windows.Total part(String sum) {
        return new Windows.Total(1, new BigDecimal(sum), null, null);
    }
}
