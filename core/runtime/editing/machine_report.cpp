#include "runtime/editing/machine_report.h"

#include "runtime/playback/director.h"

namespace fliptween {

std::vector<MachineReport> machineReports(const Player &player)
{
    const detail::Director &director = detail::Access::data(player);
    const detail::SceneData &scene = director.scene();
    std::vector<MachineReport> reports;
    for (const detail::MachineRun &run : director.machines().runs) {
        MachineReport &report = reports.emplace_back(
            MachineReport{run.state, run.isHeld, {}, {}, run.present().lead == noIndex, run.point});
        for (std::size_t state = 0; state < scene.machines[run.index].states.size(); ++state)
            report.obstacles.push_back(run.obstacleTo(state, scene, director.machines().inputs));
        for (const StatePlay &play : run.plays()) {
            for (const auto &[animation, share] :
                 {std::pair(play.partner, play.partnerShare), {play.lead, 1 - play.partnerShare}}) {
                if (animation != noIndex)
                    report.playing.push_back(
                        {animation, share * play.fade.weight(), play.playheadIn(scene.animations[animation]).time()});
            }
        }
    }
    return reports;
}

} // namespace fliptween
