package dev.mcpwarehouse.core.internal.oauth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.OAuth;
import dev.mcpwarehouse.core.internal.json.Json;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a bearer token into a caller. Thread-safe. */
public final class Tokens {
    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
    private static final Duration KEYS_LAST = Duration.ofMinutes(5);
    private static final Duration KEYS_OUTLAST_AN_OUTAGE = Duration.ofHours(1);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

    /** A token with an unknown key id makes us fetch the keys, and anyone can send one. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(2);

    private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());
    private final OAuth oauth;
    private final Set<String> audiences;
    private final IssuerKeys keys;
    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    /** The token is not acceptable. The message is fixed text, fit for a header. */
    public static final class Invalid extends Exception {
        Invalid(String message) {
            super(message, null, false, false);
        }
    }

    public Tokens(OAuth oauth, Set<String> audiences) {
        this.oauth = oauth;
        this.audiences = audiences;
        keys = new IssuerKeys(oauth);
        Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(JWSAlgorithm.Family.EC);
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                algorithms,
                JWKSourceBuilder.create(keys)
                        .cache(KEYS_LAST.toMillis(), PATIENCE.toMillis())
                        .refreshAheadCache(false)
                        .rateLimited(BETWEEN_FETCHES.toMillis())
                        .outageTolerant(KEYS_OUTLAST_AN_OUTAGE.toMillis())
                        .build()));
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        // Nimbus asks these sets whether they hold null, which Set.of does not allow.
        DefaultJWTClaimsVerifier<SecurityContext> claims = new DefaultJWTClaimsVerifier<>(
                new HashSet<>(audiences),
                new JWTClaimsSet.Builder().issuer(oauth.issuer()).build(),
                new HashSet<>(Set.of("sub", "exp")),
                null);
        claims.setMaxClockSkew((int) CLOCK_SKEW.toSeconds());
        processor.setJWTClaimsSetVerifier(claims);
    }

    /** Throws {@link IOException} when the issuer's keys cannot be had, which says nothing about the token. */
    public Caller caller(String token) throws Invalid, IOException {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            return caller(jwt, verify(jwt));
        } catch (BadJWTException e) {
            report(e);
            throw new Invalid(
                    "The token has expired, or its issuer, audience or subject is not right for this server.");
        } catch (ParseException | BadJOSEException | JOSEException | RuntimeException e) {
            throw new Invalid("The token is not a JWT that the issuer signed.");
        }
    }

    /** The issuer signed the token, so unless it has merely expired, the issuer and this server are set up differently. */
    private void report(BadJWTException refusal) {
        long now = System.nanoTime();
        long due = nextWarning.get();
        boolean warns = !(refusal instanceof ExpiredJWTException)
                && now - due >= 0
                && nextWarning.compareAndSet(due, now + BETWEEN_WARNINGS.toNanos());
        String cause = Json.writeVisibly(Json.abbreviate(String.valueOf(refusal.getMessage()), 300));
        if (warns) {
            LOG.warn(
                    "A token that the issuer signed was refused: {}. It needs a sub, an exp, the iss {} and an aud among {}. This is logged once a minute at most.",
                    cause,
                    oauth.issuer(),
                    audiences);
        } else {
            LOG.debug("A token was refused: {}", cause);
        }
    }

    private JWTClaimsSet verify(SignedJWT jwt) throws BadJOSEException, JOSEException, IOException {
        try {
            return processor.process(jwt, null);
        } catch (KeySourceException e) {
            if (e instanceof RateLimitReachedException && !keys.isDown()) {
                throw e;
            }
            throw new IOException(e);
        }
    }

    private Caller caller(SignedJWT jwt, JWTClaimsSet verified) throws Invalid {
        Map<String, List<String>> claims = new LinkedHashMap<>();
        try {
            // Read again, because Nimbus would round a large number to a double.
            Json.object(Json.read(jwt.getPayload().toBytes()))
                    .forEach((name, value) -> flatten(name, value, true, claims));
        } catch (IOException e) {
            throw new Invalid("The token's claims cannot be read.");
        }
        Set<String> scopes = oauth.scopesOf(
                Stream.of("scope", "scp")
                        .flatMap(name -> claims.getOrDefault(name, List.of()).stream())
                        .flatMap(text -> Stream.of(text.split(" ", -1)))
                        .toList(),
                claims);
        Caller.Builder caller = Caller.named(verified.getSubject())
                .issuer(oauth.issuer())
                .expiresAt(verified.getExpirationTime().toInstant())
                .scopes(scopes);
        claims.forEach(caller::claim);
        return caller.build();
    }

    /** A nested claim gets a dotted name, unless the token has a claim of that very name. */
    private static void flatten(String name, @Nullable Object value, boolean top, Map<String, List<String>> claims) {
        if (value instanceof Map<?, ?> object) {
            object.forEach((key, member) -> flatten(name + "." + key, member, false, claims));
        } else if (value != null && (top || !claims.containsKey(name))) {
            claims.put(
                    name,
                    (value instanceof List<?> items ? items : List.of(value))
                            .stream()
                                    .filter(item ->
                                            item instanceof String || item instanceof Number || item instanceof Boolean)
                                    .map(String::valueOf)
                                    .toList());
        }
    }
}
