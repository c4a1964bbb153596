package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.access.Audit;
import org.ontobus.ontology.Schemas;

class UserCommandsTest {
    private static final String PASSWORD = "correct hörse";

    @TempDir
    Path folder;

    @Test
    void usersAreMadeAndLogInAndTheirChangesAreLoggedWithoutSecrets() throws Exception {
        Path users = folder.resolve("users.txt");
        Path password = Files.writeString(folder.resolve("password"), PASSWORD + "\r\n");
        assertThat(Run.of("user", "add", "readers", "--role", "--users", users, "--subscribe", "*")
                        .out())
                .isEqualTo("added the role readers: subscribe=*\n");
        assertThat(Run.withInput(
                                PASSWORD,
                                "user",
                                "add",
                                "ada",
                                "--users",
                                users,
                                "--roles",
                                "readers",
                                "--administer",
                                "*",
                                "--password-file",
                                "-")
                        .status())
                .isZero();
        assertThat(Files.readString(users)).contains("pbkdf2-sha256:600000:").doesNotContain(PASSWORD);
        if (users.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(users)))
                    .isEqualTo("rw-------");
        }
        assertThat(Run.of("user", "list", "--users", users).out())
                .contains("roles=readers administer=*")
                .doesNotContain("pbkdf2");
        assertThat(Run.of("user", "remove", "readers", "--role", "--users", users)
                        .err())
                .contains("still held by ada");
        assertThat(Run.of("user", "add", "ada", "--users", users).err()).contains("exists");
        assertThat(Run.of("status", "--user", "ada", "--password", PASSWORD).err())
                .contains("put it in a file")
                .doesNotContain(PASSWORD);

        for (String url :
                List.of("//ada:sesame@127.0.0.1:1", "//ada:sesame@", "//127.0.0.1?trustStorePassword=sesame")) {
            for (Run run : List.of(
                    Run.of("status", "--node", "http:" + url), Run.of("subscribe", "Hazard", "--url", "tcp:" + url))) {
                assertThat(run.status()).isEqualTo(2);
                assertThat(run.err()).doesNotContain("sesame");
            }
        }

        List<String> log = new CopyOnWriteArrayList<>();
        java.util.logging.Logger audit = java.util.logging.Logger.getLogger(Audit.LOGGER);
        audit.setLevel(Level.INFO);
        audit.setFilter(entry -> !log.add(entry.getMessage()));
        try (Node node = Node.builder(folder.resolve("data"))
                .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                .users(users)
                .port(0)
                .httpPort(0)
                .start()) {
            Object[] publish = {"publish", "--url", node.url(), "--user", "ada", "--password-file", password, Run.EVENTS
            };
            assertThat(Run.of("status", "--node", node.httpUrl()).err()).contains("has users; give --user");
            assertThat(Run.of("publish", "--url", node.url(), Run.EVENTS).err()).contains("has users; give --user");
            assertThat(Run.of(publish).err()).contains("ada lacks the right 'publish'");

            Run.of("user", "change", "ada", "--users", users, "--publish", "*");
            node.reloadUsers();
            assertThat(Run.of(publish).status()).isZero();
            assertThat(Run.of(
                                    "resend",
                                    "--code",
                                    "forbidden",
                                    "--node",
                                    node.httpUrl(),
                                    "--user",
                                    "ada",
                                    "--password-file",
                                    password)
                            .status())
                    .isZero();
            assertThat(Run.of(
                                    "publish",
                                    "--url",
                                    node.url(),
                                    "--user",
                                    "ada",
                                    "--password-file",
                                    Files.writeString(password, "mistyped"),
                                    Run.EVENTS)
                            .err())
                    .contains("does not take this password");
        } finally {
            audit.setFilter(null);
        }
        assertThat(String.join("\n", log))
                .contains(
                        "changed the user ada: roles=readers publish=*",
                        "ada: POST /rejected/resend code=forbidden",
                        "ada: login from 127.0.0.1 refused")
                .doesNotContain(PASSWORD, "mistyped", "pbkdf2");
    }
}
