package io.kubessa.settings;

import static java.util.stream.Collectors.toMap;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The provider's {@code helmReleaseSettings}. A key that is present beats its variable. */
public record HelmSettings(Json given, Map<String, String> env) {
    private record Location(String key, String ownVariable, String helmsVariable) {}

    private static final String DRIVER = "driver";
    private static final List<Location> LOCATIONS = List.of(
            new Location("pluginsPath", "PULUMI_K8S_HELM_PLUGINS_PATH", "HELM_PLUGINS"),
            new Location("registryConfigPath", "PULUMI_K8S_HELM_REGISTRY_CONFIG_PATH", "HELM_REGISTRY_CONFIG"),
            new Location("repositoryConfigPath", "PULUMI_K8S_HELM_REPOSITORY_CONFIG_PATH", "HELM_REPOSITORY_CONFIG"),
            new Location("repositoryCache", "PULUMI_K8S_HELM_REPOSITORY_CACHE", "HELM_REPOSITORY_CACHE"));

    public static HelmSettings of(Settings settings) {
        String text = settings.text(Setting.HELM_RELEASE_SETTINGS);
        Json given;
        try {
            given = text.isEmpty() ? Obj.EMPTY : JsonText.parse(text);
        } catch (JacksonException e) {
            given = Json.ABSENT;
        }
        List<String> keys = Stream.concat(Stream.of(DRIVER), LOCATIONS.stream().map(Location::key))
                .toList();
        if (!(given instanceof Obj) || !keys.containsAll(given.fields().keySet())) {
            throw new UserError("The provider setting helmReleaseSettings must be a map with some of these keys: "
                    + String.join(", ", keys) + ".");
        }
        return new HelmSettings(given, settings.env());
    }

    /** Whether release records are ConfigMaps, and not Secrets. */
    public boolean storesInConfigMaps() {
        String driver = text(DRIVER, "PULUMI_K8S_HELM_DRIVER");
        if (!driver.matches("|secrets?|configmaps?")) {
            throw new UserError("Kubessa does not serve the Helm driver \"" + driver
                    + "\". Set helmReleaseSettings.driver to secret or configmap.");
        }
        return driver.startsWith("configmap");
    }

    /** The variables that point helm at the chosen files and folders. */
    public Map<String, String> variables() {
        return LOCATIONS.stream()
                .filter(location ->
                        !text(location.key(), location.ownVariable()).isEmpty())
                .collect(toMap(Location::helmsVariable, location -> text(location.key(), location.ownVariable())));
    }

    private String text(String key, String variable) {
        return given.text(key).isEmpty() ? env.getOrDefault(variable, "") : given.text(key);
    }
}
