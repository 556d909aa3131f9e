#include "runtime/json/machines_json.h"

namespace fliptween {
namespace {

Input readInput(ObjectReader &in)
{
    auto input = readNamed<Input>(in, in.context().inputs);
    if (in.has("trigger")) {
        in.requireOneOf({"value", "trigger"});
        input.kind = InputKind::Trigger;
        in.required("trigger", input.value);
    }
    if (const auto value = in.take("value"); value && value->json.type == JsonValue::Type::Boolean) {
        input.kind = InputKind::Switch;
        input.value = value->json.number;
    } else if (value) {
        value->read(input.value);
    }
    in.optional("fedBy", input.fedBy);
    input.extras = in.finish();
    return input;
}

/// A formula that is only a number, `true` or `false` may stand without quotes.
void readFormula(const std::optional<Field> &field, std::string &text)
{
    if (field && (field->json.type == JsonValue::Type::Number || field->json.type == JsonValue::Type::Boolean))
        text = field->json.text;
    else if (field)
        field->read(text);
}

bool isBlend(const JsonValue &json)
{
    return json.find("by") != nullptr || json.find("at") != nullptr;
}

StateMotion readMotion(const Field &field)
{
    if (field.json.type != JsonValue::Type::Object) {
        AnimationId animation;
        if (field.json.type != JsonValue::Type::Null)
            field.read(animation);
        return animation;
    }
    ObjectReader in(field);
    Blend blend;
    readFormula(in.takeRequired("by"), blend.by);
    if (const auto stops = in.takeRequired("at")) {
        stops->forEach([&](const Field &item) {
            Blend::Stop &stop = blend.at.emplace_back();
            if (item.json.type == JsonValue::Type::Array && item.json.items.size() == 2)
                item.readTuple(stop.value, stop.animation);
            else
                item.fail("must be a list of a number and an animation's name");
        });
    }
    blend.extras = in.finish();
    return blend;
}

Compass readCompass(const Field &field)
{
    ObjectReader in(field);
    Compass compass;
    for (std::size_t point = 0; point < compassPoints.size(); ++point) {
        if (const auto motion = in.take(compassPoints[point]))
            compass.points[point] = readMotion(*motion);
    }
    compass.extras = in.finish();
    return compass;
}

void readPlay(ObjectReader &in, State &state)
{
    const ReadContext::Names &animations = in.context().animations;
    if (const auto play = in.take("play")) {
        if (play->json.type == JsonValue::Type::Object && !isBlend(play->json))
            state.play = readCompass(*play);
        else
            state.play = readMotion(*play);
    } else if (const auto namesake = animations.find(state.name); namesake != animations.end()) {
        state.play = StateMotion(AnimationId{namesake->second});
    } else if (!state.name.empty()) {
        in.field().fail("has no \"play\", and there is no animation named " + inQuotes(state.name));
    }
}

State readState(ObjectReader &in)
{
    auto state = readNamed<State>(in, in.context().states);
    readFormula(in.take("when"), state.when);
    in.optional("on", state.on);
    if (const auto from = in.take("from")) {
        from->read(state.from);
        if (from->json.type == JsonValue::Type::Array && state.from.empty())
            from->fail("needs at least one state; leave it out to allow any");
    }
    in.optional("after", state.after);
    readFormula(in.take("stay"), state.stay);
    if (const auto hold = in.take("hold"); hold && hold->json.type == JsonValue::Type::Null)
        state.hold.emplace();
    else if (hold)
        hold->read(state.hold);
    readPlay(in, state);
    readFormula(in.take("speed"), state.speed);
    in.optional("fade", state.fade);
    in.optional("sync", state.sync);
    state.extras = in.finish();
    return state;
}

Machine readMachine(ObjectReader &in)
{
    auto machine = readNamed<Machine>(in, {});
    readObject(in, "facing", machine.facing, [](ObjectReader &object, MachineFacing &facing) {
        readFormula(object.takeRequired("x"), facing.x);
        readFormula(object.take("y"), facing.y);
        object.optional("art", facing.art);
    });
    in.optional("add", machine.add);
    ReadContext &context = in.context();
    context.states = {};
    declare(in.field().json, "states", context.states, context);
    machine.states = in.list("states", readState);
    machine.extras = in.finish();
    return machine;
}

} // namespace

void readMachines(ObjectReader &in, Project &project)
{
    declare(in.field().json, "inputs", in.context().inputs, in.context());
    project.inputs = in.list("inputs", readInput);
    project.machines = in.list("machines", readMachine);
    readObject(in, "playground", project.playground, [](ObjectReader &object, Playground &playground) {
        object.optional("body", playground.body);
        object.optional("speed", playground.speed);
        object.optional("jump", playground.jump);
    });
}

} // namespace fliptween
