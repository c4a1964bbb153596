package org.ontobus.cli.manet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;

/** Publishes a command's files and input on a peer. One that is refused is reported, and does not stop the others. */
final class Feed {
    private final Terminal terminal;
    private final Peer peer;
    private final PublishingOptions options;
    private final boolean durable;
    private boolean allTaken = true;

    Feed(Terminal terminal, Peer peer, PublishingOptions options, boolean durable) {
        this.terminal = terminal;
        this.peer = peer;
        this.options = options;
        this.durable = durable;
    }

    /** Tells whether all were taken. */
    boolean publishAll() {
        for (String source : options.sources()) {
            attempt(
                    source,
                    0,
                    source.equals("-")
                            ? this::publishInput
                            : () -> EventFiles.list(source).forEach(this::publishFile));
        }
        return allTaken;
    }

    private void publishFile(Path file) {
        attempt(file.toString(), 0, () -> {
            if (file.toString().matches("(?i).*\\.(jsonl|ndjson)")) {
                try (InputStream lines = Files.newInputStream(file)) {
                    publishEach(file.toString(), lines);
                } catch (IOException e) {
                    throw unreadable(e);
                }
            } else {
                publish(file.toString(), 0, Folders.read(file, options.maxBytes + 1));
            }
        });
    }

    private void publishInput() {
        try {
            publishEach("-", terminal.in());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void publishEach(String name, InputStream in) throws IOException {
        Documents documents = new Documents(in, options.maxBytes);
        for (Documents.Document next = documents.next(); next != null; next = documents.next()) {
            Documents.Document document = next;
            attempt(name, document.line(), () -> publish(name, document.line(), document.bytes()));
        }
    }

    private void publish(String name, int line, byte[] document) {
        Publication publication = options.of(document);
        peer.publish(durable ? publication.durable() : publication)
                .warnings()
                .forEach(warning -> terminal.warning(placed(warning, name, line)));
    }

    private void attempt(String name, int line, Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            allTaken = false;
            terminal.errors(e.map(problem -> placed(problem, name, line)));
        }
    }

    /** {@code line} is where the document begins in a stream of many, or else 0. */
    private static Problem placed(Problem problem, String name, int line) {
        return line == 0
                ? problem.in(name)
                : problem.in(name).at(line + Math.max(0, problem.line() - 1)).atColumn(problem.column());
    }

    private static RefusedException unreadable(IOException e) {
        return new RefusedException(Code.UNREADABLE, "cannot be read: " + Folders.reason(e));
    }
}
