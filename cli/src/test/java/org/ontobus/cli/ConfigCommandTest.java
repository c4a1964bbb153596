package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigCommandTest {
    private static final Path FLOOD = Path.of("../samples/flood").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void aGoodFileIsValidAndNothingIsWritten() throws IOException {
        Run run = check("""
                data: state
                schemas: '%s/schemas'
                rules: '%<s/rules'
                artemis:
                  journalBufferTimeout_NIO: 100000
                  acceptor.protocols: CORE,MQTT
                  addressSettings:
                    events.#:
                      redeliveryDelay: 500
                  'addressSettings."orders.#".maxDeliveryAttempts': 3
                """.formatted(FLOOD));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("node.yaml is valid");
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void everyWrongKeyAndSettingIsToldWithItsLine() throws IOException {
        Run run = check("""
                data: state
                prot: 7
                artemis:
                  persistenceEnabled: false
                  journalFileSiz: 1
                  threadPoolMaxSize: hunter2
                  clusterPassword: hunter2
                """);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .containsPattern("node.yaml:2: .*prot.*port")
                .containsPattern("node.yaml:4: .*persistenceEnabled is refused: a crash")
                .containsPattern("node.yaml:5: .*journalFileSiz does not exist")
                .containsPattern("node.yaml:6: .*threadPoolMaxSize must be a whole number")
                .containsPattern("node.yaml:7: .*clusterPassword is refused")
                .doesNotContain("hunter2");
    }

    @Test
    void whatTheFileNamesIsCheckedToo() throws IOException {
        Files.writeString(folder.resolve("lost.epl"), "insert into Found select * from Nowhere");

        Run run = check("""
                data: state
                rules: lost.epl
                users: absent.yaml
                port: 7001
                http-port: 7001
                """);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("Nowhere", "absent.yaml", "both 7001");
    }

    private Run check(String text) throws IOException {
        return Run.of("config", "check", Files.writeString(folder.resolve("node.yaml"), text));
    }
}
