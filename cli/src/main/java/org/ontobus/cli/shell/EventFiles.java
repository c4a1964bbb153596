package org.ontobus.cli.shell;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import picocli.CommandLine.Parameters;

/** The {@code EVENT...} arguments of a command. */
public final class EventFiles {
    @Parameters(
            paramLabel = "EVENT",
            arity = "1..*",
            description = "A file, a folder (read in name order), or - for standard input.")
    public List<String> arguments = new ArrayList<>();

    /**
     * Hands each document to {@code use} with its name. One that is refused is reported, and does not stop the others.
     *
     * @param maxBytes one byte more than this is read, which is enough to tell that a document is too large
     * @return the exit status
     */
    public int forEach(Terminal terminal, int maxBytes, BiConsumer<String, byte[]> use) {
        boolean allTaken = true;
        for (String argument : arguments) {
            if (argument.equals("-")) {
                allTaken &= attempt(terminal, "-", () -> use.accept("-", readAll(terminal.in(), maxBytes + 1)));
                continue;
            }
            List<Path> files = new ArrayList<>();
            allTaken &= attempt(terminal, argument, () -> files.addAll(list(argument)));
            for (Path file : files) {
                allTaken &= attempt(
                        terminal, file.toString(), () -> use.accept(file.toString(), Folders.read(file, maxBytes + 1)));
            }
        }
        return allTaken ? Exit.DONE : Exit.REFUSED;
    }

    public static List<Path> list(String argument) {
        List<Path> files = argument.isEmpty() ? List.of() : Folders.list(Path.of(argument));
        if (files.isEmpty()) {
            throw new RefusedException(Code.UNREADABLE, "there are no files here");
        }
        return files;
    }

    private static boolean attempt(Terminal terminal, String name, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RefusedException e) {
            terminal.errors(e.map(problem -> problem.in(name)));
            return false;
        }
    }

    public static byte[] readAll(InputStream in, int maxBytes) {
        try {
            return in.readNBytes(maxBytes);
        } catch (IOException e) {
            throw new RefusedException(Code.UNREADABLE, "cannot be read: " + Folders.reason(e));
        }
    }
}
