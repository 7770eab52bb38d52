package io.kubessa.kubeconfig;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;

/**
 * One cluster, user or context of a kubeconfig.
 *
 * @param place what errors call it
 * @param folder what its relative paths start from
 */
record KubeconfigEntry(Json fields, String place, Path folder) {
    static final KubeconfigEntry NONE = new KubeconfigEntry(Json.Obj.EMPTY, "", Path.of(""));

    String text(String key) {
        Json value = fields.get(key);
        if (value.isContainer()) {
            throw error(key + " must be a string.");
        }
        return value.text();
    }

    boolean has(String key) {
        return !text(key).isEmpty();
    }

    Path path(String key) {
        return folder.resolve(YamlFile.path(text(key)));
    }

    byte[] file(String key) {
        if (text(key).contains("-----BEGIN") || text(key).startsWith("LS0tLS1CRUdJTi")) {
            throw error(key + " must be a path. Put the contents, in base64, under " + key + "-data.");
        }
        try {
            return YamlFile.bytes(path(key));
        } catch (UserError e) {
            throw error(key + ": " + e.getMessage());
        }
    }

    /** What is given in base64 under {@code KEY-data}, or in the file that {@code KEY} names. */
    Optional<byte[]> dataOrFile(String key) {
        String dataKey = key + "-data";
        if (!has(dataKey)) {
            return has(key) ? Optional.of(file(key)) : Optional.empty();
        }
        if (has(key)) {
            throw error(key + " and " + dataKey + " are both set. Remove one.");
        }
        try {
            return Optional.of(
                    Base64.getDecoder().decode(text(dataKey).replace("\n", "").replace("\r", "")));
        } catch (IllegalArgumentException e) {
            throw error(dataKey + " is not base64. Copy it again, whole and without spaces.");
        }
    }

    UserError error(String cause) {
        return new UserError(place + ": " + cause);
    }

    @Override
    public String toString() {
        return place;
    }
}
