package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.cli.jms.Client;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.ontology.Schemas;

/** Runs the commands of the walk-through as they are printed, but on free ports. */
class WalkThroughTest {
    @TempDir
    Path data;

    @Test
    void endsWithTheSurgeAtTheSubscriber() throws Exception {
        List<List<String>> commands = Files.readAllLines(Path.of("../docs/walk-through.md")).stream()
                .filter(line -> line.startsWith("./ontobus "))
                .map(line -> Stream.of(line.split(" ", -1))
                        .skip(1)
                        .map(word -> word.replace("'", "").replaceFirst("^(samples|schemas)/", "../$0"))
                        .toList())
                .toList();
        int serve = commands.stream().map(command -> command.get(0)).toList().indexOf("serve");
        commands.subList(0, serve).forEach(WalkThroughTest::runsCleanly);

        List<String> serving = commands.get(serve);
        Schemas schemas = Schemas.read(List.of(Path.of(serving.get(serving.indexOf("--schemas") + 1))));
        try (Node node = Node.builder(data).schemas(schemas).port(0).httpPort(0).start()) {
            CompletableFuture<Run> subscriber =
                    CompletableFuture.supplyAsync(() -> run(commands.get(serve + 1), "--url", node.url()));
            while (node.status().subscriptions().isEmpty() && !subscriber.isDone()) {
                Thread.onSpinWait();
            }
            runsCleanly(commands.get(serve + 2), "--node", node.httpUrl());
            runsCleanly(commands.get(serve + 3), "--url", node.url());

            assertThat(subscriber.get().out()).hasLineCount(1).contains("North Quay", "\"metres\":1.85");

            assertThat(commands.get(serve + 5)).containsExactly("manet", "gateway", "--data", "gateway");
            CompletableFuture<Run> later =
                    CompletableFuture.supplyAsync(() -> run(commands.get(serve + 4), "--url", node.url()));
            while (node.status().subscriptions().stream()
                            .noneMatch(each -> each.type().endsWith("Surge"))
                    && !later.isDone()) {
                Thread.onSpinWait();
            }
            try (Gateway gateway = Gateway.builder(Client.forGateway(node.url(), null), data.resolve("gateway"))
                    .port(0)
                    .start()) {
                runsCleanly(
                        commands.get(serve + 6),
                        "--port",
                        0,
                        "--neighbour",
                        "127.0.0.1:" + gateway.port(),
                        "--wait",
                        "2m");
                assertThat(later.get().out()).hasLineCount(1).contains("North Quay", "\"metres\":2.4");
            }
        }
    }

    private static void runsCleanly(List<String> command, Object... further) {
        Run run = run(command, further);
        assertThat(run.status()).as("%s: %s", command, run.err()).isZero();
        assertThat(run.err()).as("%s", command).doesNotContain("warning");
    }

    private static Run run(List<String> command, Object... further) {
        return Run.of(Stream.concat(command.stream(), Stream.of(further)).toArray());
    }
}
