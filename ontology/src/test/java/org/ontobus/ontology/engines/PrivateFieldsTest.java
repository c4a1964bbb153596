package org.ontobus.ontology.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class PrivateFieldsTest {
    @SuppressWarnings("unused")
    private final String kept = "here";

    @Test
    void opensAFieldOrSaysWhyNot() throws IllegalAccessException {
        assertThat(PrivateFields.open(getClass(), "kept", CharSequence.class).get(this))
                .isEqualTo("here");
        assertThatThrownBy(() -> PrivateFields.open(Test.class, "gone", String.class))
                .hasMessageContainingAll("junit-jupiter-api", "org.junit.jupiter.api.Test.gone, which is missing");
        assertThatThrownBy(() -> PrivateFields.open(getClass(), "kept", Long.class))
                .hasMessageContaining("is no Long");
        assertThatThrownBy(() -> PrivateFields.open(Process.class, "inputReader", Object.class))
                .hasMessageContaining("is closed");
    }
}
