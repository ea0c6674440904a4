package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.config.Warehouses;
import dev.mcpwarehouse.jdbc.Health;
import dev.mcpwarehouse.jdbc.Warehouse;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What Actuator is told. It is up while any warehouse can serve, since one that is down must not take the others out of service.
 *
 * @param details each warehouse's state, in words that name no table
 */
record Readiness(boolean isUp, Map<String, String> details) {
    static Readiness of(Warehouses warehouses) {
        Map<String, String> details = new LinkedHashMap<>();
        boolean isUp = false;
        for (Map.Entry<String, Warehouse> each : warehouses.all().entrySet()) {
            Health health = each.getValue().health();
            isUp |= health.isReady();
            details.put(each.getKey(), health.toString());
        }
        if (warehouses.reloadFailed()) {
            details.put("last reload", "failed, and the rules before it are in force");
        }
        return new Readiness(isUp, details);
    }
}
