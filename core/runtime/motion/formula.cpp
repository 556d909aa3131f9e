#include "runtime/motion/formula.h"

#include "runtime/motion/basics.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <algorithm>

namespace fliptween {
namespace {

struct Function {
    std::string_view name;
    std::size_t arity;
    double (*apply)(const double *);
};

double flooredRemainder(double a, double b)
{
    return a - b * std::floor(a / b);
}

double signOf(double a)
{
    return a == 0 ? 0 : std::copysign(1.0, a);
}

double smoothStep(const double *a)
{
    const double u = std::fmin(std::fmax((a[2] - a[0]) / (a[1] - a[0]), 0.0), 1.0);
    return u * u * (3 - 2 * u);
}

constexpr double truth(bool holds)
{
    return holds ? 1 : 0;
}

constexpr auto operators = std::to_array<Function>({
    {"+", 2, [](const double *a) { return a[0] + a[1]; }},
    {"-", 2, [](const double *a) { return a[0] - a[1]; }},
    {"*", 2, [](const double *a) { return a[0] * a[1]; }},
    {"/", 2, [](const double *a) { return a[0] / a[1]; }},
    {"%", 2, [](const double *a) { return flooredRemainder(a[0], a[1]); }},
    {"unary -", 1, [](const double *a) { return -a[0]; }},
    {"!", 1, [](const double *a) { return truth(a[0] == 0); }},
    {"<", 2, [](const double *a) { return truth(a[0] < a[1]); }},
    {"<=", 2, [](const double *a) { return truth(a[0] <= a[1]); }},
    {">", 2, [](const double *a) { return truth(a[0] > a[1]); }},
    {">=", 2, [](const double *a) { return truth(a[0] >= a[1]); }},
    {"==", 2, [](const double *a) { return truth(a[0] == a[1]); }},
    {"!=", 2, [](const double *a) { return truth(a[0] != a[1]); }},
    {"&&", 2, [](const double *a) { return truth(a[0] != 0 && a[1] != 0); }},
    {"||", 2, [](const double *a) { return truth(a[0] != 0 || a[1] != 0); }},
});

constexpr auto functions = std::to_array<Function>({
    {"abs", 1, [](const double *a) { return std::abs(a[0]); }},
    {"acos", 1, [](const double *a) { return std::acos(a[0]); }},
    {"asin", 1, [](const double *a) { return std::asin(a[0]); }},
    {"atan", 1, [](const double *a) { return std::atan(a[0]); }},
    {"atan2", 2, [](const double *a) { return std::atan2(a[0], a[1]); }},
    {"ceil", 1, [](const double *a) { return std::ceil(a[0]); }},
    {"clamp", 3, [](const double *a) { return std::fmin(std::fmax(a[0], a[1]), a[2]); }},
    {"cos", 1, [](const double *a) { return std::cos(a[0]); }},
    {"cosh", 1, [](const double *a) { return std::cosh(a[0]); }},
    {"exp", 1, [](const double *a) { return std::exp(a[0]); }},
    {"floor", 1, [](const double *a) { return std::floor(a[0]); }},
    {"fract", 1, [](const double *a) { return a[0] - std::floor(a[0]); }},
    {"hypot", 2, [](const double *a) { return std::hypot(a[0], a[1]); }},
    {"lerp", 3, [](const double *a) { return a[0] + (a[1] - a[0]) * a[2]; }},
    {"ln", 1, [](const double *a) { return std::log(a[0]); }},
    {"log", 1, [](const double *a) { return std::log(a[0]); }},
    {"log10", 1, [](const double *a) { return std::log10(a[0]); }},
    {"log2", 1, [](const double *a) { return std::log2(a[0]); }},
    {"max", 2, [](const double *a) { return std::fmax(a[0], a[1]); }},
    {"min", 2, [](const double *a) { return std::fmin(a[0], a[1]); }},
    {"mod", 2, [](const double *a) { return flooredRemainder(a[0], a[1]); }},
    {"pingpong", 2, [](const double *a) { return a[1] - std::abs(flooredRemainder(a[0], 2 * a[1]) - a[1]); }},
    {"pow", 2, [](const double *a) { return std::pow(a[0], a[1]); }},
    {"round", 1, [](const double *a) { return std::round(a[0]); }},
    {"sign", 1, [](const double *a) { return signOf(a[0]); }},
    {"sin", 1, [](const double *a) { return std::sin(a[0]); }},
    {"sinh", 1, [](const double *a) { return std::sinh(a[0]); }},
    {"smoothstep", 3, smoothStep},
    {"sqrt", 1, [](const double *a) { return std::sqrt(a[0]); }},
    {"step", 2, [](const double *a) { return a[1] < a[0] ? 0.0 : 1.0; }},
    {"tan", 1, [](const double *a) { return std::tan(a[0]); }},
    {"tanh", 1, [](const double *a) { return std::tanh(a[0]); }},
});

} // namespace

/// Recursive descent, one method for each level of precedence.
class ExpressionParser {
public:
    /// Without `inputs`, it is a formula of `t`.
    ExpressionParser(std::string_view text, Vec2 stage, std::optional<std::span<const InputInfo>> inputs)
        : m_in(text), m_stage(stage), m_inputs(inputs)
    {}

    std::vector<Expression::Operation> parse()
    try {
        whole();
        if (m_inputs && std::string_view("=&|").find(m_in.peek()) != std::string_view::npos)
            m_in.fail("expected " + inQuotes(std::string(2, m_in.peek())));
        if (!m_in.atEnd())
            m_in.fail(m_in.peek() == ',' ? "unexpected comma (decimals take a point)" : "expected an operator");
        return std::move(m_operations);
    } catch (const Error &error) {
        throw Error(std::string("not a formula: ") + error.what());
    }

private:
    /// A sign that starts another comes after it.
    void chain(std::initializer_list<std::string_view> signs, void (ExpressionParser::*operand)())
    {
        const auto takeSign = [&] {
            return std::ranges::find_if(signs, [this](std::string_view sign) { return m_in.take(sign); });
        };
        (this->*operand)();
        for (const auto *sign = takeSign(); sign != signs.end(); sign = takeSign()) {
            (this->*operand)();
            apply(*find(operators, *sign));
        }
    }

    void whole() { m_inputs ? either() : sum(); }
    void either() { chain({"||"}, &ExpressionParser::both); }
    void both() { chain({"&&"}, &ExpressionParser::comparison); }
    void comparison() { chain({"<=", ">=", "<", ">", "==", "!="}, &ExpressionParser::sum); }
    void sum() { chain({"+", "-"}, &ExpressionParser::product); }
    void product() { chain({"*", "/", "%"}, &ExpressionParser::signedPower); }

    void signedPower()
    {
        if (++m_nesting > Expression::stackSize)
            m_in.fail("it is nested too deeply");
        if (m_in.take('-')) {
            signedPower();
            apply(*find(operators, "unary -"));
        } else if (m_inputs && m_in.take('!')) {
            signedPower();
            apply(*find(operators, "!"));
        } else if (m_in.take('+')) {
            signedPower();
        } else {
            primary();
            if (m_in.take('^')) {
                signedPower();
                apply(*find(functions, "pow"));
            }
        }
        --m_nesting;
    }

    void primary()
    {
        if (m_in.take('(')) {
            whole();
            m_in.expect(')');
        } else if (const auto number = m_in.number()) {
            push(*number);
        } else {
            named(m_inputs ? m_in.identifier() : m_in.word("_"));
        }
    }

    void named(std::string_view name)
    {
        if (name.empty())
            m_in.fail("expected a value");
        else if (m_inputs && namedInMachine(name))
            return;
        else if (name == "t" && !m_inputs)
            push(0, 0);
        else if (name == "pi")
            push(pi);
        else if (name == "width" || name == "height")
            push(name == "width" ? m_stage.x : m_stage.y);
        else if (const Function *callee = find(functions, name))
            call(*callee);
        else if (m_inputs && m_in.peek() != '(')
            throw Error("there is no input named " + inQuotes(name));
        else
            throw Error("unknown name " + inQuotes(name));
    }

    /// An input hides a constant of its name, but not a function.
    bool namedInMachine(std::string_view name)
    {
        const auto input = std::ranges::find(*m_inputs, name, &InputInfo::name);
        if (name == "true" || name == "false")
            push(truth(name == "true"));
        else if (input == m_inputs->end() || m_in.peek() == '(')
            return false;
        else if (input->kind == InputKind::Trigger)
            throw Error(inQuotes(name) + R"( is a trigger, which only a state's "on" can take)");
        else
            push(0, static_cast<std::size_t>(input - m_inputs->begin()));
        return true;
    }

    void call(const Function &callee)
    {
        m_in.expect('(');
        std::size_t count = 1;
        for (whole(); m_in.take(','); whole())
            ++count;
        m_in.expect(')');
        if (count != callee.arity) {
            throw Error(std::string(callee.name) + " takes " + std::to_string(callee.arity)
                        + (callee.arity == 1 ? " value, not " : " values, not ") + std::to_string(count));
        }
        apply(callee);
    }

    /// Null if the table lacks it.
    static const Function *find(std::span<const Function> table, std::string_view name)
    {
        const auto found = std::ranges::find(table, name, &Function::name);
        return found == table.end() ? nullptr : &*found;
    }

    void push(double constant, std::size_t variable = noIndex)
    {
        if (++m_height > Expression::stackSize)
            m_in.fail("it is nested too deeply");
        m_operations.push_back({nullptr, 0, constant, variable});
    }

    void apply(const Function &callee)
    {
        m_height -= callee.arity - 1;
        m_operations.push_back({callee.apply, callee.arity});
    }

    Scanner m_in;
    Vec2 m_stage;
    std::optional<std::span<const InputInfo>> m_inputs;
    std::vector<Expression::Operation> m_operations;
    std::size_t m_nesting = 0;
    std::size_t m_height = 0;
};

Expression::Expression(std::string_view text, Vec2 stage)
    : m_operations(ExpressionParser(text, stage, std::nullopt).parse())
{}

Expression::Expression(std::string_view text, Vec2 stage, std::span<const InputInfo> inputs)
    : m_operations(ExpressionParser(text, stage, inputs).parse())
{}

double Expression::at(double time) const
{
    return finiteOrZero(evaluate(&time));
}

double Expression::of(std::span<const double> inputs) const
{
    return finiteOrZero(evaluate(inputs.data()));
}

bool Expression::isFiniteAt(double time) const
{
    return std::isfinite(evaluate(&time));
}

double Expression::evaluate(const double *variables) const
{
    std::array<double, stackSize> stack{};
    std::size_t height = 0;
    for (const Operation &operation : m_operations) {
        height -= operation.arity;
        if (operation.function)
            stack[height] = operation.function(&stack[height]);
        else // The sum turns -0 into 0.
            stack[height] = operation.constant + (operation.variable == noIndex ? 0 : variables[operation.variable]);
        ++height;
    }
    return stack[0];
}

std::vector<std::string_view> functionNames()
{
    std::vector<std::string_view> names(functions.size());
    std::ranges::transform(functions, names.begin(), &Function::name);
    return names;
}

} // namespace fliptween
