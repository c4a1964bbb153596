package org.ontobus.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void saysWhetherEachTargetIsMet() {
        Table table = new Table("title", "", "events/s").target("one", 30, 30).target("other", 0.5, 0.49);

        assertThat(table.toString())
                .contains("at least 30.00x one. Measured 30.00x: met", "at least 0.50x other. Measured 0.49x: missed");
    }
}
