package dev.mcpwarehouse.core.internal.state;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Signs with the key that replicas share. Each purpose has a key of its own, so no token passes for another kind. */
public final class Signer {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;

    private final byte[] key;

    private Signer(byte[] key) {
        this.key = key;
    }

    public static Signer of(String secret) {
        if (secret.length() < KEY_BYTES) {
            throw new IllegalArgumentException(
                    "The state key needs at least " + KEY_BYTES + " characters. Make one with: openssl rand -hex 32");
        }
        return new Signer(secret.getBytes(StandardCharsets.UTF_8));
    }

    /** A signer that only this process knows. */
    public static Signer random() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return new Signer(key);
    }

    public byte[] keyFor(String purpose) {
        return mac(key, purpose);
    }

    /** The payload, readable by anyone, and its signature, in characters that suit a header. */
    public String sign(byte[] payload, String purpose) {
        String text = Base64.getUrlEncoder().withoutPadding().encodeToString(payload);
        return text + "." + signature(text, purpose);
    }

    /** The payload of a token that was signed for this purpose. */
    public Optional<byte[]> open(String token, String purpose) {
        int dot = token.indexOf('.');
        String text = token.substring(0, Math.max(0, dot));
        boolean genuine = MessageDigest.isEqual(
                signature(text, purpose).getBytes(StandardCharsets.UTF_8),
                token.substring(dot + 1).getBytes(StandardCharsets.UTF_8));
        return genuine ? Optional.of(Base64.getUrlDecoder().decode(text)) : Optional.empty();
    }

    /** The payload encrypted and signed, in characters that suit an address. */
    public String seal(byte[] payload, String purpose) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        try {
            byte[] hidden = cipher(Cipher.ENCRYPT_MODE, nonce, purpose).doFinal(payload);
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + hidden.length)
                            .put(nonce)
                            .put(hidden)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has AES-GCM", e);
        }
    }

    /** The payload of a token that was sealed for this purpose. Base64 has several spellings of the same bytes, and only ours counts. */
    public Optional<byte[]> unseal(String token, String purpose) {
        try {
            byte[] all = Base64.getUrlDecoder().decode(token);
            return all.length < 3 * NONCE_BYTES
                            || !Base64.getUrlEncoder()
                                    .withoutPadding()
                                    .encodeToString(all)
                                    .equals(token)
                    ? Optional.empty()
                    : Optional.of(cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(all, NONCE_BYTES), purpose)
                            .doFinal(all, NONCE_BYTES, all.length - NONCE_BYTES));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String purpose) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(keyFor(purpose), "AES"), new GCMParameterSpec(128, nonce));
        return cipher;
    }

    private String signature(String text, String purpose) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(mac(keyFor(purpose), text));
    }

    private static byte[] mac(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, e);
        }
    }
}
