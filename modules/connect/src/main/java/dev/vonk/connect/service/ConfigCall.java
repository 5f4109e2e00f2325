package dev.vonk.connect.service;

import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.data.Settings;
import dev.vonk.data.SparkSettings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Session;
import java.util.TreeMap;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ConfigResponse;
import org.apache.spark.connect.proto.KeyValue;
import org.jspecify.annotations.Nullable;

/// Answers `spark.conf`.
final class ConfigCall {
    private ConfigCall() {}

    static ConfigResponse answer(ConfigRequest.Operation operation, ClientSession client) {
        Session session = client.engineSession();
        Settings settings = session.settings();
        ConfigResponse.Builder response =
                ConfigResponse.newBuilder().setSessionId(client.id()).setServerSideSessionId(client.serverSideId());
        switch (operation.getOpTypeCase()) {
            // A builder's options ask for silence, but a job that went on without one would give other results.
            case SET -> operation.getSet().getPairsList().forEach(pair -> set(session, pair));
            case UNSET -> operation.getUnset().getKeysList().forEach(session::unset);
            case GET -> {
                for (String key : operation.getGet().getKeysList()) {
                    response.addPairs(pair(key, settings.lookUp(key).orElseThrow(() -> notFound(key))));
                }
            }
            case GET_OPTION -> {
                for (String key : operation.getGetOption().getKeysList()) {
                    response.addPairs(pair(key, settings.lookUp(key).orElse(null)));
                }
            }
            case GET_WITH_DEFAULT -> {
                for (KeyValue fallback : operation.getGetWithDefault().getPairsList()) {
                    String value = settings.chosen(fallback.getKey()).orElse(null);
                    response.addPairs(value == null ? fallback : pair(fallback.getKey(), value));
                }
            }
            case GET_ALL -> {
                String prefix = operation.getGetAll().getPrefix();
                new TreeMap<>(settings.values()).forEach((key, value) -> {
                    if (key.startsWith(prefix)) {
                        response.addPairs(pair(key.substring(prefix.length()), value));
                    }
                });
            }
            case IS_MODIFIABLE -> {
                for (String key : operation.getIsModifiable().getKeysList()) {
                    response.addPairs(pair(key, String.valueOf(SparkSettings.isModifiable(key))));
                }
            }
            case OPTYPE_NOT_SET -> throw Refusals.unsupported("setting operation", operation.getOpTypeCase());
        }
        return response.build();
    }

    private static void set(Session session, KeyValue pair) {
        if (!pair.hasValue()) {
            throw Refusals.invalid("it gives no value for " + pair.getKey());
        }
        session.set(pair.getKey(), pair.getValue());
    }

    private static KeyValue pair(String key, @Nullable String value) {
        KeyValue.Builder pair = KeyValue.newBuilder().setKey(key);
        return (value == null ? pair : pair.setValue(value)).build();
    }

    private static VonkException notFound(String key) {
        return new VonkException(
                VonkException.Kind.NO_SUCH_ELEMENT, "SQL_CONF_NOT_FOUND", "The setting " + key + " has no value.");
    }
}
