package org.ontobus.cli.fuzzing;

import java.io.File;
import java.io.FilePermission;
import java.net.SocketPermission;
import java.net.URLPermission;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.Permission;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a fuzzed input from the network, from commands, and from all files but those of a temporary folder and the
 * program's own. It remembers a trespass, since the code that made it may swallow the denial.
 */
@SuppressWarnings("removal") // Nothing else stands before every file and socket. Java 23 is the last that has it.
final class Sandbox extends SecurityManager {
    private final Path folder;
    private final List<Path> readable = new ArrayList<>();
    private volatile boolean closed;
    private volatile @Nullable SecurityException trespass;

    Sandbox(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
        // The JVM reads its classes, settings and randomness lazily.
        Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1),
                        new String[] {System.getProperty("java.home"), "/dev/random", "/dev/urandom"})
                .flatMap(Stream::of)
                .map(path -> Path.of(path).toAbsolutePath().normalize())
                // A jar's manifest may name others beside it.
                .forEach(path -> readable.add(path.toString().endsWith(".jar") ? path.getParent() : path));
    }

    void install() {
        System.setSecurityManager(this);
    }

    /** Gives the first trespass of any thread during the work, or null. */
    @Nullable
    SecurityException confine(Runnable work) {
        trespass = null;
        closed = true;
        try {
            work.run();
        } catch (SecurityException e) {
            trespass = e;
        } finally {
            closed = false;
        }
        return trespass;
    }

    @Override
    public void checkPermission(Permission wanted) {
        if (wanted instanceof SocketPermission
                || wanted instanceof URLPermission
                || (wanted instanceof FilePermission
                        && (wanted.getActions().contains("execute") || (closed && !allows(wanted))))) {
            SecurityException denial = new SecurityException("denied: " + wanted);
            trespass = trespass == null ? denial : trespass;
            throw denial;
        }
    }

    @Override
    public void checkPermission(Permission wanted, Object context) {
        checkPermission(wanted);
    }

    private boolean allows(Permission file) {
        try {
            Path path = Path.of(file.getName()).toAbsolutePath().normalize();
            return path.startsWith(folder)
                    || (file.getActions().equals("read") && readable.stream().anyMatch(path::startsWith));
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
