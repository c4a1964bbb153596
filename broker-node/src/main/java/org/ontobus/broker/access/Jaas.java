package org.ontobus.broker.access;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.URIParameter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.FailedLoginException;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the login modules of a JAAS configuration check a password. The JVM's own configuration is left alone. */
final class Jaas {
    private static final String ENTRY = "ontobus";
    private static final Logger LOG = LoggerFactory.getLogger(Jaas.class);
    private final javax.security.auth.login.Configuration configuration;

    Jaas(Path file) {
        try {
            configuration = javax.security.auth.login.Configuration.getInstance(
                    "JavaLoginConfig", new URIParameter(file.toUri()));
        } catch (GeneralSecurityException | SecurityException e) {
            // The parser quotes what it stumbled on, which may be the directory's password.
            Matcher line = Pattern.compile("Line (\\d{1,9})").matcher(e + " " + e.getCause());
            throw new RefusedException(Problem.of(
                            Code.BAD_CONFIGURATION,
                            Files.isReadable(file) ? "this is no JAAS configuration" : "cannot be read")
                    .in(file.toString())
                    .at(line.find() ? Integer.parseInt(line.group(1)) : 0));
        }
        if (configuration.getAppConfigurationEntry(ENTRY) == null) {
            throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "it has no entry named " + ENTRY)
                    .in(file.toString()));
        }
    }

    /** The user's roles and groups, or empty if the modules refuse. */
    Optional<List<String>> login(String name, String password) {
        try {
            LoginContext context = new LoginContext(ENTRY, null, asked -> answer(asked, name, password), configuration);
            context.login();
            List<String> roles = context.getSubject().getPrincipals().stream()
                    .filter(principal -> principal.getClass().getSimpleName().matches(".*(Role|Group).*"))
                    .map(Principal::getName)
                    .sorted()
                    .toList();
            context.logout();
            return Optional.of(roles);
        } catch (LoginException | RuntimeException e) {
            // The LDAP module calls it a failed login also when the directory is away, but then gives a cause.
            Throwable trouble = e instanceof FailedLoginException ? e.getCause() : e;
            if (trouble != null) {
                LOG.warn(
                        "JAAS could not check a login: {}",
                        trouble.toString().lines().findFirst().orElse("").replace(password, "..."));
            }
            return Optional.empty();
        }
    }

    private static void answer(Callback[] asked, String name, String password) throws UnsupportedCallbackException {
        for (Callback callback : asked) {
            if (callback instanceof NameCallback forName) {
                forName.setName(name);
            } else if (callback instanceof PasswordCallback forPassword) {
                forPassword.setPassword(password.toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }
}
