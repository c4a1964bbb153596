package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code serve} as processes of their own, on one data folder and with one log. */
final class Served {
    private final Path data;
    private final Path log;
    private final List<String> jvm;
    private final List<Process> processes = new ArrayList<>();

    /** Where a process says that it listens. {@code http} is empty for one that stands by. */
    record Urls(String jms, String http) {}

    Served(Path folder, String... jvm) {
        this.data = folder.resolve("data");
        this.log = folder.resolve("log");
        this.jvm = List.of(jvm);
    }

    Process start(String... options) throws IOException {
        List<String> command = TestJvm.command(jvm);
        command.addAll(List.of(Main.class.getName(), "serve"));
        command.addAll(List.of("--data", data.toString(), "--http-port", "0"));
        command.addAll(List.of(options).contains("--port") ? List.of() : List.of("--port", "0"));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        processes.add(process);
        return process;
    }

    /** Waits for its next line, which must start with this word. */
    Urls said(Process process, String word) throws IOException {
        String line = process.inputReader(UTF_8).readLine();
        assertThat(line).as(Files.readString(log)).startsWith(word + " tcp://127.0.0.1:");
        String[] words = line.split(" ", -1);
        return new Urls(words[1], word.equals("ready") ? words[2] : "");
    }

    List<String> log() throws IOException {
        return Files.readAllLines(log);
    }

    void killAll() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }
}
