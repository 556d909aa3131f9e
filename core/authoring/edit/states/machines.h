#pragma once

#include "authoring/edit/names.h"

#include <QStringList>

#include <set>

namespace fliptween::edit {

/// The first machine starts with a state for the idle animation, or else the first, and a further one with a state that
/// plays nothing.
MachineId addMachine(Project &project);
/// Removing the last machine removes the inputs and the playground too.
void removeMachine(Project &project, MachineId id);

/// Throws Error if it is gone.
State &stateOf(Project &project, StateId id);
/// Adds a state for `animation` just above `below`, or else just above the last.
StateId addState(Project &project, MachineId machine, AnimationId animation, StateId below = {});
StateId duplicateState(Project &project, StateId id);
/// The only state takes its machine along. States that could be entered only from it inherit its `from` and `after`.
void removeState(Project &project, StateId id);
/// To just before `target`, or just after it.
void moveState(Project &project, StateId id, StateId target, bool after);

InputId addInput(Project &project, InputKind kind, const std::string &name);
/// In every formula too.
void renameInput(Project &project, InputId id, const std::string &name);
/// Throws Error, naming the place, if it is read in a way that the new kind cannot be.
void setInputKind(Project &project, InputId id, InputKind kind);
/// Values of a number that take in all that the machines compare it with, and some to spare.
Interval usefulRangeOf(const Project &project, const Input &input);
/// Throws Error, naming the place, if anything reads it.
void removeInput(Project &project, InputId id);
/// The name of the first state that reads the input, or of the machine whose facing does. Empty if there is none.
std::string readerOf(const Project &project, const Input &input);

/// Takes the animation out of every state, blend and compass.
void forgetAnimationInStates(Project &project, AnimationId id);
/// In every `after` and `hold`.
void renameAwaitedEvent(Project &project, const std::string &from, const std::string &to);

/// All the animations that the state can play.
std::set<AnimationId> animationsOf(const State &state);
/// Their names.
QStringList statesThatPlay(const Project &project, AnimationId id);
/// The first animation that the state can play, which stands for it in lists. The empty id if it plays nothing.
AnimationId firstAnimationOf(const State &state);

/// A blend of what `motion` plays, along the project's first number. It adds one if there is none.
Blend asBlend(Project &project, const StateMotion &motion);
/// Gives the blend a stop, in order. Throws Error if there is one at that value.
void addStop(Blend &blend, Blend::Stop stop);
/// Has the state play a compass with its motion to the east, and gives its machine a facing to turn it by.
void makeCompass(Project &project, StateId id);

} // namespace fliptween::edit
