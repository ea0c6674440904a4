/** A host that requires only our library. Its argument records are opened to the module that makes them. */
module com.example.modular {
    requires dev.mcpwarehouse.config;

    opens com.example.modular to
            dev.mcpwarehouse.core;
}
