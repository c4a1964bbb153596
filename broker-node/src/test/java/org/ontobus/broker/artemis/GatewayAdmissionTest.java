package org.ontobus.broker.artemis;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.ontology.events.Digest;

class GatewayAdmissionTest {
    private static final String PROOF =
            new Digest().add("ontobus-gateway").add("s3cret").hex(64);

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1:4711", "/127.0.0.9:4711", "localhost/[0:0:0:0:0:0:0:1]:4711"})
    void loopbackNeedsNoSecret(String from) {
        assertThatCode(() -> Gateways.admit(Gateways.USER, "", from, "s3cret")).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.7:4711", "127.0.0.1/192.0.2.7:4711", "/[2001:db8::1]:4711", "null"})
    void anyOtherAddressDoes(String from) {
        assertThatCode(() -> Gateways.admit(Gateways.USER, PROOF, from, "s3cret"))
                .doesNotThrowAnyException();
        assertThatCode(() -> Gateways.admit("someone", null, from, "s3cret")).doesNotThrowAnyException();
        assertThatThrownBy(() -> Gateways.admit(Gateways.USER, "s3cret", from, "s3cret"))
                .hasMessageContaining("--secret-file");
        assertThatThrownBy(() -> Gateways.admit(Gateways.USER, null, from, "s3cret"))
                .hasMessageContaining("--secret-file");
    }
}
