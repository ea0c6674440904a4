package dev.mcpwarehouse.jdbc.internal.semantic;

/** A table that has a row for each period, also for those in which nothing happened. */
public record Spine(Relation table, String column, Grain grain) {}
