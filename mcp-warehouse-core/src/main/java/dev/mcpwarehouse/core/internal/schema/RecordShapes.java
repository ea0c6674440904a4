package dev.mcpwarehouse.core.internal.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.internal.json.Json;
import jakarta.validation.Constraint;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives a schema from a record, together with the conversion back to that record, so the two cannot disagree.
 *
 * <p>Schemas stay plain because clients reject references and unions. A type or a constraint that this cannot express is
 * an error when the tool is built: a constraint that was silently skipped would be taken for a check.
 */
final class RecordShapes {
    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    private final Set<Class<?>> enclosing = new HashSet<>();

    private RecordShapes() {}

    static Shape of(Class<? extends Record> type) {
        return new RecordShapes().record(type, "");
    }

    private Shape record(Class<?> type, String path) {
        if (!enclosing.add(type)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " contains itself, which a plain schema cannot say.");
        }
        Map<String, Shape> components = new LinkedHashMap<>();
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            // Jackson's annotations do not target record components; the compiler puts them on the field.
            Field field = field(type, component.getName());
            JsonProperty property = field.getAnnotation(JsonProperty.class);
            String name = componentName(field);
            Shape shape = shape(component.getAnnotatedType(), path.isEmpty() ? name : path + "." + name);
            JsonPropertyDescription description = field.getAnnotation(JsonPropertyDescription.class);
            if (description != null) {
                shape = shape.with("description", description.value());
            }
            if (property != null && !property.defaultValue().isEmpty()) {
                shape = shape.with("default", defaultValue(name, shape, property.defaultValue()));
            } else if (component.getType().isPrimitive() || !isNullable(component)) {
                required.add(name);
            }
            if (components.put(name, shape) != null) {
                throw new IllegalArgumentException(type.getSimpleName() + " has two components named " + name + ".");
            }
            properties.put(name, shape.schema());
        }
        enclosing.remove(type);
        Constructor<?> constructor = constructor(type);
        return new Shape(
                Shape.objectSchema(properties, required),
                value -> construct(constructor, components, Json.object(value)));
    }

    private Shape shape(AnnotatedType annotated, String path) {
        Shape shape = unconstrained(annotated, path);
        for (Annotation annotation : annotated.getAnnotations()) {
            shape = constrain(shape, annotation, path);
        }
        return shape;
    }

    private Shape unconstrained(AnnotatedType annotated, String path) {
        Type type = annotated.getType();
        if (annotated instanceof AnnotatedParameterizedType generic
                && ((ParameterizedType) type).getRawType().equals(List.class)) {
            Shape item = shape(generic.getAnnotatedActualTypeArguments()[0], path);
            return Shape.of(
                            "array",
                            value -> Json.array(value).stream()
                                    .map(item.toJava())
                                    .toList())
                    .with("items", item.schema());
        }
        if (type instanceof Class<?> plain && plain.isRecord()) {
            return record(plain, path);
        }
        if (type instanceof Class<?> plain && plain.isEnum()) {
            return choice(plain);
        }
        return switch (type.getTypeName()) {
            case "java.lang.String" -> Shape.of("string", value -> value);
            case "boolean", "java.lang.Boolean" -> Shape.of("boolean", value -> value);
            case "int", "java.lang.Integer" -> whole(path, Integer.MIN_VALUE, Integer.MAX_VALUE, BigDecimal::intValue);
            case "long", "java.lang.Long" -> whole(path, Long.MIN_VALUE, Long.MAX_VALUE, BigDecimal::longValue);
            case "double", "java.lang.Double" -> Shape.of("number", value -> ((BigDecimal) value).doubleValue());
            case "java.math.BigDecimal" -> Shape.of("number", value -> value);
            case "java.time.LocalDate" -> formatted(Format.DATE, LocalDate::parse);
            case "java.time.OffsetDateTime" -> formatted(Format.DATE_TIME, OffsetDateTime::parse);
            case "java.time.Instant" ->
                formatted(Format.DATE_TIME, text -> OffsetDateTime.parse(text).toInstant());
            case "java.util.UUID" -> formatted(Format.IDENTIFIER, UUID::fromString);
            default ->
                throw new IllegalArgumentException(path + ": an argument cannot be a " + type.getTypeName()
                        + ". Use String, boolean, int, long, double, BigDecimal, LocalDate, OffsetDateTime, Instant, UUID,"
                        + " an enum, a record or a List of these.");
        };
    }

    /** The range of the Java type is checked here, and left out of the schema, where it would only cost tokens. */
    private static Shape whole(String path, long min, long max, Function<BigDecimal, Object> narrow) {
        Map<String, Object> range = Map.of("type", "integer", "minimum", min, "maximum", max);
        return Shape.of("integer", value -> narrow.apply((BigDecimal) ArgumentCheck.value(path, range, value)));
    }

    private static Shape formatted(Format format, Function<String, Object> parse) {
        return Shape.of("string", value -> parse.apply((String) value)).with("format", format.keyword);
    }

    private static Shape choice(Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(constantName((Enum<?>) constant), constant);
        }
        return Shape.of("string", value -> Objects.requireNonNull(constants.get((String) value)))
                .with("enum", List.copyOf(constants.keySet()));
    }

    private static Shape constrain(Shape shape, Annotation annotation, String path) {
        Object type = shape.schema().get("type");
        boolean numeric = "integer".equals(type) || "number".equals(type);
        if (annotation instanceof Min min && numeric) {
            return shape.with("minimum", min.value());
        }
        if (annotation instanceof Max max && numeric) {
            return shape.with("maximum", max.value());
        }
        if (annotation instanceof Email email
                && email.regexp().equals(".*")
                && shape.schema().equals(Map.of("type", "string"))) {
            return shape.with("format", Format.EMAIL.keyword);
        }
        if (annotation instanceof Size size && ("string".equals(type) || "array".equals(type))) {
            String unit = "string".equals(type) ? "Length" : "Items";
            Shape bounded = size.min() > 0 ? shape.with("min" + unit, size.min()) : shape;
            return size.max() < Integer.MAX_VALUE ? bounded.with("max" + unit, size.max()) : bounded;
        }
        Class<?> kind = annotation.annotationType();
        boolean constraint =
                kind.isAnnotationPresent(Constraint.class) || kind.getPackage().equals(Min.class.getPackage());
        if (constraint && !(annotation instanceof NotNull)) {
            throw new IllegalArgumentException(
                    path + ": @" + kind.getSimpleName() + " cannot be checked here. Use @Min,"
                            + " @Max, @Size or @Email, or throw CallException from the record's constructor.");
        }
        return shape;
    }

    private static Object defaultValue(String name, Shape shape, String text) {
        try {
            return ArgumentCheck.value(name, shape.schema(), text);
        } catch (CallException e) {
            throw new IllegalArgumentException("Wrong default for " + e.getMessage(), e);
        }
    }

    private static Object construct(
            Constructor<?> constructor, Map<String, Shape> components, Map<String, Object> checked) {
        List<@Nullable Object> values = new ArrayList<>();
        components.forEach((name, shape) -> {
            Object value = checked.get(name);
            values.add(value == null ? null : shape.toJava().apply(value));
        });
        try {
            return constructor.newInstance(values.toArray());
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof CallException refusal ? refusal : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static String componentName(Field field) {
        return wireName(
                field, WORD_START.matcher(field.getName()).replaceAll("_").toLowerCase(Locale.ROOT));
    }

    static String constantName(Enum<?> constant) {
        return wireName(
                field(constant.getDeclaringClass(), constant.name()),
                constant.name().toLowerCase(Locale.ROOT));
    }

    private static String wireName(Field field, String otherwise) {
        JsonProperty property = field.getAnnotation(JsonProperty.class);
        return property == null || property.value().isEmpty() ? otherwise : property.value();
    }

    static Field field(Class<?> type, String name) {
        try {
            return type.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Constructor<?> constructor(Class<?> type) {
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            if (!canonical.trySetAccessible()) {
                throw new IllegalArgumentException(
                        type.getName() + " cannot be made from arguments. Add to its module: opens "
                                + type.getPackageName() + " to dev.mcpwarehouse.core;");
            }
            return canonical;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    /** JSpecify's annotation lands on the type, and Jakarta's or Spring's on the accessor. */
    private static boolean isNullable(RecordComponent component) {
        return Stream.of(
                        component.getAnnotatedType().getAnnotations(),
                        component.getAccessor().getAnnotations())
                .flatMap(Stream::of)
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }
}
