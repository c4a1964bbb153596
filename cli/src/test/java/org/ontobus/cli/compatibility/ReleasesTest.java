package org.ontobus.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What any release has stored or sent, or its users have written, works in this one. */
class ReleasesTest {
    private static final String ALL = "org.ontobus.cli.compatibility.Release#all";

    @TempDir
    Path scratch;

    @ParameterizedTest
    @MethodSource(ALL)
    void itsNodesAndItsGatewayGoOnWhereTheyStopped(Release release) throws Exception {
        try (Surroundings around = new Surroundings()) {
            new StoredGrid(release, around).assertWhole(around.adopt(release.unpack("river", scratch)));
        }
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void itsPeersHandOverWhatTheyKept(Release release) throws IOException {
        new StoredMesh(release).assertFoldersAreWhole(scratch);
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void itsPacketsAreUnderstood(Release release) throws IOException {
        StoredMesh mesh = new StoredMesh(release);
        mesh.assertPacketsAreUnderstood(false);
        mesh.assertPacketsAreUnderstood(true);
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void itsUsersFilesAreRead(Release release) {
        Path schemas = release.given("river.ttl");
        Release.run("config", "check", release.given("node.yaml"));
        Release.run("conform", release.given("conform.yaml"));
        Release.run("rule", "test", release.given("rules"));

        assertThat(Release.run(
                        "match",
                        "--schemas",
                        schemas,
                        "--subscriptions",
                        release.given("subscriptions.tsv"),
                        release.given("reading.json")))
                .startsWith("high\t");
        assertThat(Release.run(
                        "rule",
                        "replay",
                        "--schemas",
                        schemas,
                        "--rules",
                        release.given("rules/flood.incidents"),
                        release.folder().resolve("recording.jsonl")))
                .contains("firing", "Alder", "\"count\":2");
    }
}
