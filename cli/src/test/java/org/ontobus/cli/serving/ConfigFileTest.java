package org.ontobus.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.cli.Run;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine;

class ConfigFileTest {
    private static final String CLEAN = """
            # The node at the Müllerbach
            data: state
            name: Müllerbach
            port: 7001 # JMS
            chain: yes
            peer: [127.0.0.1:7002, "127.0.0.1:7003"]
            schemas: shared\\schemas
            stuck-after: 1m
            max-event-bytes: 2MiB
            secret: 0123
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "windows-1252, false"})
    void aFileAsPeopleSaveItSetsTheOptions(String charset, boolean mark) throws IOException {
        String saved = (mark ? "\uFEFF" : "") + CLEAN.replace("\n", "\r\n");
        ServeCommand serve = read(Files.write(folder.resolve("node.yaml"), saved.getBytes(Charset.forName(charset))));

        assertThat(serve.data).isEqualTo(folder.resolve("state"));
        assertThat(serve.name).isEqualTo("Müllerbach");
        assertThat(serve.port).isEqualTo(7001);
        assertThat(serve.httpPort).isEqualTo(8161);
        assertThat(serve.grid.chain).isTrue();
        assertThat(serve.grid.peers).containsExactly("127.0.0.1:7002", "127.0.0.1:7003");
        assertThat(serve.grid.stuckAfter).isEqualTo(Duration.ofMinutes(1));
        assertThat(serve.schemas.paths).containsExactly(folder.resolve("shared/schemas"));
        assertThat(serve.schemas.eventBytes).isEqualTo(2 << 20);
        assertThat(Secret.reveal(serve.network.secret)).isEqualTo("0123");
    }

    @Test
    void flagsWin() throws IOException {
        Path secret = Files.write(folder.resolve("secret"), "\uFEFFother\r\n".getBytes(StandardCharsets.UTF_16LE));
        ServeCommand serve = read(
                write(CLEAN),
                "--port",
                "61616",
                "--chain=false",
                "--peer",
                "localhost:1",
                "--data",
                "here",
                "--secret-file",
                secret.toString());

        assertThat(serve.port).isEqualTo(61616);
        assertThat(serve.grid.chain).isFalse();
        assertThat(serve.grid.peers).containsExactly("localhost:1");
        assertThat(serve.data).isEqualTo(Path.of("here"));
        assertThat(Secret.reveal(serve.network.secret)).isEqualTo("other");
        assertThat(serve.name).isEqualTo("Müllerbach");
    }

    @Test
    void aSecretsFileIsBesideTheConfigurationAndAnEmptyConfigurationIsFine() throws IOException {
        Files.writeString(folder.resolve("secret"), "beside\n");

        assertThat(Secret.reveal(read(write("secret-file: secret")).network.secret))
                .isEqualTo("beside");
        assertThat(read(write("---\n# nothing yet\n\n")).port).isEqualTo(61616);
    }

    @Test
    void everyOptionIsAKeyAndIsInTheDocs() throws IOException {
        String docs = Files.readString(Path.of("../docs/configuration.md"));
        List<String> keys =
                Values.register(new CommandLine(new ServeCommand(Terminal.system())))
                        .getCommandSpec()
                        .options()
                        .stream()
                        .filter(option -> !option.hidden())
                        .map(option -> option.longestName().substring(2))
                        .filter(key -> !key.equals("config"))
                        .toList();

        Run run = Run.of(
                "serve", "--config", write(keys.stream().map(key -> key + ":\n").collect(Collectors.joining())));

        assertThat(keys).hasSizeGreaterThan(25).allSatisfy(key -> {
            assertThat(run.err()).contains(" " + key + " has no value");
            assertThat(docs.contains("`" + key + "`"))
                    .as("%s in docs/configuration.md", key)
                    .isTrue();
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "peers: 127.0.0.1:1 | :2: there is no such key.*peers.*: peer, ",
                "port: 70000 | :2: port: '70000' is not a port",
                "port: [1, 2] | :2: port takes one value",
                "peer:\\n- 127.0.0.1:1\\n- nowhere | :4: peer: 'nowhere' is not HOST:PORT",
                "chain: perhaps | :2: chain: 'perhaps' is not true or false",
                "stuck-after: 0 | :2: stuck-after: '0' is not longer than zero",
                "name: ~ | :2: name has no value",
                "data: again | :2: the key data is given twice",
                "host: 127.0.0.1:1 | :2: host: .* without a port",
                "secret: hunter2\\nsecret-file: x | :3: give either secret or secret-file",
                "secret: *hunter2 | :2: the YAML is malformed",
                "secret:hunter2: x | :2: there is no such key",
                "prot: 1\\nnmae: a | :2: .*port.*\\n.*:3: .*name"
            })
    void aMistakeIsRefusedWithItsLineAndNothingIsMade(String lines, String expected) throws IOException {
        Run run = Run.of("serve", "--port", "0", "--config", write("data: state\n" + lines.replace("\\n", "\n")));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsPattern("node.yaml" + expected).doesNotContain("hunter2", "manifest");
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--peer nowhere | 2 | is not HOST:PORT",
                "--advertise 127.0.0.1:0 | 2 | is not HOST:PORT",
                "--secret hunter2 | 2 | put it in a file",
                "--secret-file missing | 1 | missing: ",
                "--tls-key key.pem | 1 | need --tls-keystore",
                "--config missing.yaml | 1 | missing.yaml: "
            })
    void aWrongFlagIsRefused(String flags, int status, String message) {
        Run run = Run.of(
                Stream.concat(Stream.of("serve", "--data", folder.resolve("state")), Stream.of(flags.split(" ", -1)))
                        .toArray());

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message).doesNotContain("hunter2");
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void theDataFolderMustBeNamedSomewhere() throws IOException {
        Run run = Run.of("serve", "--config", write("name: a"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--data", "the key data");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("node.yaml"), text);
    }

    private static ServeCommand read(Path file, String... flags) {
        ServeCommand serve = new ServeCommand(Terminal.system());
        CommandLine command = Values.register(new CommandLine(serve));
        command.parseArgs(flags);
        ConfigFile.apply(file, command.getCommandSpec());
        return serve;
    }
}
