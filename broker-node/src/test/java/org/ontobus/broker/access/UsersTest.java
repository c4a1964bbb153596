package org.ontobus.broker.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;

class UsersTest {
    private static final Ontology TYPES =
            Fixtures.schemas(Fixtures.ORDER_XSD, """
            ex:Flood rdfs:subClassOf ex:Hazard . ex:Plot rdfs:subClassOf ex:Hazard , ex:Crime .
            ex:Alert a owl:Class . shop:Alert a owl:Class .""").compile();
    private static final String HASH = Passwords.hash("right", 1);

    @TempDir
    Path folder;

    private long nowNs;

    private Path write(String... lines) throws IOException {
        return Files.writeString(folder.resolve("users.txt"), "ontobus-users 1\n" + String.join("\n", lines));
    }

    private Users users(Path jaas, String... lines) throws IOException {
        Users users = new Users(write(lines), jaas, () -> nowNs);
        Foresight foresight = new Mixtures(TYPES).under(TYPES);
        users.resolveBy(() -> foresight);
        return users;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # entries     | type          | one   | some  | every
            Hazard        | Plot          | true  | true  | true
            Flood         | Hazard        | false | true  | false
            Crime         | Hazard        | false | true  | false
            Hazard,-Crime | Hazard        | true  | true  | false
            Hazard,-Crime | Flood         | true  | true  | true
            Plot,-Crime   | Plot          | false | false | false
            Flood         | Crime         | false | false | false
            *,-Plot       | Crime         | true  | true  | false
            Alert         | urn:ex#Alert  | false | false | false
            *,-Alert      | urn:ex#Alert  | false | false | false
            shop:Alert    | urn:ex#Alert  | false | false | false
            urn:ex#Alert  | urn:ex#Alert  | true  | true  | true
            """)
    void aRightCoversSubtypesAndAnExceptionWins(String entries, String name, boolean one, boolean some, boolean every)
            throws IOException {
        User user = users(null, "user ada subscribe=" + entries).named("ada");
        EventType type = TYPES.type(name);

        assertThat(List.of(
                        user.may(Right.SUBSCRIBE, type),
                        user.may(Right.SUBSCRIBE, type.iri()),
                        user.maySome(Right.SUBSCRIBE, type),
                        user.mayEvery(Right.SUBSCRIBE, type)))
                .containsExactly(one, one, some, every);
        assertThat(user.mayAny(Right.PUBLISH) || user.mayAll(Right.SUBSCRIBE)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "a.#, a, true",
        "a.#, a.b.c, true",
        "a.*, a.b, true",
        "a.*, a.#, false",
        "a.b, a.*, false",
        "a.*, a.b.c, false",
        "a, ab, false"
    })
    void anAddressIsCoveredIfAllThatItStandsForIs(String pattern, String address, boolean covered) throws IOException {
        assertThat(users(null, "user ada publish=address:" + pattern)
                        .named("ada")
                        .mayUse(Right.PUBLISH, address))
                .isEqualTo(covered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            user ada password=hunter22    | no hash
            user ada hunter22             | word 3 is no KEY=VALUE
            user ada roles=none           | no such role
            user ontobus-grid             | cannot be a name
            user ada publish=a publish=b  | given twice
            user ada gateway=address:a    | only publish and subscribe
            ada hunter22                  | starts with
            """)
    void aWrongLineIsNamedAndNoPasswordIsQuoted(String line, String reason) {
        assertThatThrownBy(() -> users(null, "", line))
                .hasMessageContainingAll("users.txt:3", reason)
                .hasMessageNotContaining("hunter22");
    }

    @Test
    void aFileIsReadAsPeopleSaveItAndKeepsItsComments() throws IOException {
        Path file = folder.resolve("saved.txt");
        Files.writeString(
                file,
                "\uFEFF# Staff\r\nontobus-users 1\r\n\r\n\tuser ada  subscribe = Flood, urn:ex#Plot # on call\r\n",
                StandardCharsets.UTF_16LE);
        UsersFile read = UsersFile.read(file);
        assertThat(read.all()).map(Listed::rights).containsExactly("subscribe=Flood,urn:ex#Plot");

        read.with(Listed.parse("user ada publish=*")).write(file);
        assertThat(file).hasContent("# Staff\nontobus-users 1\n\nuser ada publish=* # on call");

        Files.writeString(file, "ontobus-users 2\nperson ada");
        assertThatThrownBy(() -> UsersFile.read(file)).hasMessageContaining("later release");
    }

    @Test
    void aNewPasswordEndsOldLoginsAndAWrongFileChangesNothing() throws IOException {
        Users users = users(null, "user ada publish=Flod,Flood password=" + HASH);
        User ada = users.login("ada", "right", "").orElseThrow();
        write("user ada publish");
        users.reload();
        assertThat(ada.mayAny(Right.PUBLISH)).isTrue();
        assertThat(users.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("stay as they were"),
                        second -> assertThat(second).contains("user ada", "Flod"));

        write("user ada publish=Flood password=" + Passwords.hash("other", 1));
        users.reload();
        assertThat(ada.mayAny(Right.PUBLISH)).isFalse();
        assertThat(users.named("ada").mayAny(Right.PUBLISH)).isTrue();
        assertThat(users.login("ada", "right", "")).isEmpty();
        assertThat(users.login("ada", "other", "")).isPresent();
    }

    @Test
    void wrongPasswordsShutOutOneHostForAMinute() throws IOException {
        Users users = users(null, "user ada password=" + HASH, "user bob password=" + HASH, "user eve");
        assertThat(users.login("ada", "right", "/127.0.0.2:1")).isPresent();
        for (int i = 0; i < Guesses.FOR_A_NAME; i++) {
            assertThat(users.login("ada", "wrong", "/127.0.0.2:" + (100 + i))).isEmpty();
        }

        assertThat(users.login("ada", "right", "/127.0.0.2:2")).isEmpty();
        assertThat(users.login("ada", "right", "/127.0.0.3:2")).isPresent();
        assertThat(users.login("bob", "right", "/127.0.0.2:2")).isPresent();
        assertThat(users.login("eve", "right", "/127.0.0.2:2")).isEmpty();
        nowNs += TimeUnit.MINUTES.toNanos(1);
        assertThat(users.login("ada", "right", "/127.0.0.2:2")).isPresent();
    }

    @Test
    void anLdapDirectoryChecksPasswordsAndItsGroupsAreRoles() throws Exception {
        InMemoryDirectoryServerConfig settings = new InMemoryDirectoryServerConfig("o=agency");
        settings.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("ldap", InetAddress.getLoopbackAddress(), 0, null));
        settings.addAdditionalBindCredentials("cn=node", "bind");
        try (InMemoryDirectoryServer ldap = new InMemoryDirectoryServer(settings)) {
            ldap.startListening();
            ldap.add("dn: o=agency", "objectClass: organization", "o: agency");
            for (String name : List.of("ada", "bob")) {
                ldap.add(
                        "dn: uid=" + name + ",o=agency",
                        "objectClass: inetOrgPerson",
                        "uid: " + name,
                        "cn: x",
                        "sn: x",
                        "userPassword: right");
            }
            ldap.add(
                    "dn: cn=dispatch,o=agency",
                    "objectClass: groupOfNames",
                    "cn: dispatch",
                    "member: uid=ada,o=agency");
            Path jaas = Files.writeString(folder.resolve("login.conf"), """
                    ontobus {
                      org.apache.activemq.artemis.spi.core.security.jaas.LDAPLoginModule required
                        initialContextFactory="com.sun.jndi.ldap.LdapCtxFactory"
                        connectionURL="ldap://127.0.0.1:%d" connectionProtocol="" authentication="simple"
                        connectionUsername="cn=node" connectionPassword="bind"
                        userBase="o=agency" userSearchMatching="(uid={0})"
                        roleBase="o=agency" roleName="cn" roleSearchMatching="(member={0})";
                    };""".formatted(ldap.getListenPort()));
            Map<String, List<String>> kept = new HashMap<>();
            Users users = users(jaas, "role dispatch subscribe=Flood");
            users.recall(Map.of(), kept::put);

            assertThat(users.login("ada", "wrong", "")).isEmpty();
            assertThat(users.login("ada", "", "")).isEmpty();
            assertThat(users.login("bob", "right", "")).as("in no known group").isEmpty();
            assertThat(users.login("ada", "right", "").orElseThrow().mayAny(Right.SUBSCRIBE))
                    .isTrue();

            Users restarted = users(jaas, "role dispatch subscribe=Flood");
            restarted.recall(kept, kept::put);
            assertThat(restarted.named("ada").mayAny(Right.SUBSCRIBE)).isTrue();
            ldap.delete("cn=dispatch,o=agency");
            assertThat(restarted.login("ada", "right", "")).isEmpty();
            assertThat(restarted.named("ada").mayAny(Right.SUBSCRIBE)).isFalse();
        }
    }
}
