package org.ontobus.cli.shell;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** A secret or a password. An option names only its file, since every user of a machine can see a command line. */
public final class Secret {
    private static final int MAX_BYTES = 4096;

    private final Supplier<String> text;

    private Secret(Supplier<String> text) {
        this.text = text;
    }

    public static Secret of(String text) {
        return new Secret(() -> text);
    }

    public static Secret in(Path file) {
        return new Secret(() -> read(file));
    }

    public static Secret from(InputStream in) {
        return new Secret(() -> {
            try {
                return Text.withoutBom(Text.decode(in.readNBytes(MAX_BYTES), null, warning -> {}))
                        .strip();
            } catch (IOException e) {
                throw new RefusedException(Code.UNREADABLE, "standard input cannot be read: " + e.getMessage());
            }
        });
    }

    /** What is typed, unseen. Empty if there is no terminal, or nothing is typed. */
    @SuppressWarnings("SystemConsoleNull")
    public static Optional<String> ask(String prompt) {
        return Optional.ofNullable(System.console())
                .map(console -> console.readPassword("%s", prompt))
                .map(typed -> new String(typed).strip())
                .filter(typed -> !typed.isEmpty());
    }

    /** Empty for none. */
    public static String reveal(@Nullable Secret secret) {
        return secret == null ? "" : secret.text.get();
    }

    /** Without the line break or the byte order mark that an editor may add. */
    private static String read(Path file) {
        try {
            byte[] bytes = Folders.read(file, MAX_BYTES + 1);
            String text = bytes.length > MAX_BYTES
                    ? ""
                    : Text.withoutBom(Text.decode(bytes, null, warning -> {})).strip();
            if (text.isEmpty()) {
                throw new RefusedException(
                        Code.BAD_CONFIGURATION,
                        "the file must hold a secret, as text of up to " + MAX_BYTES + " bytes");
            }
            return text;
        } catch (RefusedException e) {
            throw e.map(problem -> problem.withFound("").in(file.toString()));
        }
    }

    /** Refuses the secret itself as an argument, without repeating it. */
    public static final class NotHere implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            throw new TypeConversionException("other users can see a command line, so put it in a file and name that");
        }
    }
}
